"""A puzzle as a problem to mark."""

import math
from fractions import Fraction

from bncore.toolkit.marking.calculation import decimal
from bncore.toolkit.marking.query import Query
from bncore.toolkit.weights import total
from bncore.topics.bayes import rule


def from_puzzle(puzzle: rule.Puzzle, asked: int) -> Query:
    """It may be worked in counts, or one observation after another."""
    network, evidence = rule.as_network(puzzle, "H", "yes", "no")
    earlier = math.prod(step.evidence for step in rule.solve(puzzle)[:-1])
    counted = total(puzzle.priors) if rule.are_counts(puzzle.priors) else 1
    scales = tuple(decimal(scale) for scale in (counted, 1 / Fraction(earlier)) if scale != 1)
    return Query(network, network.names[:1], evidence, asked, scales, named_by_node=True)
