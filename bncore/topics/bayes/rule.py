"""Bayes' rule for any number of hypotheses, in exact fractions."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from bncore import limits
from bncore.errors import N_, Error, ImpossibleEvidence, TooLarge
from bncore.model.checks import check_name
from bncore.model.network import Network, Node
from bncore.model.numbers import rational
from bncore.toolkit.weights import Weights, rescaled, sums_to_one, total

Shares = tuple[Fraction, ...]  # one number for each hypothesis


@dataclass(frozen=True)
class Observation:
    name: str = ""
    likelihoods: tuple[float, ...] = ()  # P(this observation | hypothesis)


@dataclass(frozen=True)
class Puzzle:
    """A problem as it was typed. Its priors may not add up yet; `solve` checks that."""

    hypotheses: tuple[str, ...] = ()
    priors: tuple[float, ...] = ()  # probabilities, or counts
    observations: tuple[Observation, ...] = ()

    def __post_init__(self) -> None:
        count = len(self.hypotheses)
        if not (
            2 <= count <= limits.HYPOTHESES and 0 < len(self.observations) <= limits.OBSERVATIONS
        ):
            raise TooLarge(
                N_("Use from 2 to {hypotheses} hypotheses and from 1 to {seen} observations."),
                hypotheses=limits.HYPOTHESES,
                seen=limits.OBSERVATIONS,
            )
        for names in self.hypotheses, [seen.name for seen in self.observations]:
            for place, name in enumerate(names):
                check_name(name)
                if name in names[:place]:
                    raise Error(N_("The name “{name}” is in use. Choose another."), name=name)
        if len(self.priors) != count or not all(0 <= prior <= 1e300 for prior in self.priors):
            raise Error(N_("Give each hypothesis a prior or a count, zero or more."))
        for seen in self.observations:
            if len(seen.likelihoods) != count or not all(0 <= p <= 1 for p in seen.likelihoods):
                raise Error(N_("Give each hypothesis a likelihood between 0 and 1."))


@dataclass(frozen=True)
class Update:
    """One use of Bayes' rule."""

    priors: Shares
    likelihoods: Shares
    products: Shares
    evidence: Fraction  # the sum of the products
    posteriors: Shares


def update(priors: Sequence[Fraction], likelihoods: Sequence[Fraction]) -> Update:
    """
    >>> priors = [Fraction("0.001"), Fraction("0.999")]
    >>> update(priors, [Fraction("0.8"), Fraction("0.1")]).posteriors
    (Fraction(8, 1007), Fraction(999, 1007))
    """
    products = tuple(p * likelihood for p, likelihood in zip(priors, likelihoods, strict=True))
    if not (evidence := sum(products, Fraction(0))):
        raise ImpossibleEvidence(
            N_(
                "No hypothesis allows what was observed: every prior × likelihood is 0. "
                "Raise a likelihood or a prior."
            )
        )
    posteriors = tuple(product / evidence for product in products)
    return Update(tuple(priors), tuple(likelihoods), products, evidence, posteriors)


def are_counts(weights: Weights) -> bool:
    return all(weight % 1 == 0 for weight in weights) and total(weights) > 1


def solve(puzzle: Puzzle) -> tuple[Update, ...]:
    """One update for each observation; each posterior is the next prior."""
    if not (are_counts(puzzle.priors) or sums_to_one(puzzle.priors)):
        raise Error(
            N_("The priors sum to {total:.12g}. Make them sum to 1, or give whole counts."),
            total=float(total(puzzle.priors)),
        )
    belief, updates = rescaled(puzzle.priors), []
    for seen in puzzle.observations:
        updates.append(update(belief, [rational(p) for p in seen.likelihoods]))
        belief = updates[-1].posteriors
    return tuple(updates)


def combined(updates: Sequence[Update]) -> Update:
    """All the observations as one. They are independent given the hypothesis."""
    columns = zip(*(step.likelihoods for step in updates), strict=True)
    return update(updates[0].priors, [math.prod(column, start=Fraction(1)) for column in columns])


def rival_likelihood(step: Update, asked: int) -> Fraction:
    """P(observation | any other hypothesis). Rivals that all have prior 0 count equally."""
    if rest := 1 - step.priors[asked]:
        return (step.evidence - step.products[asked]) / rest
    return (sum(step.likelihoods) - step.likelihoods[asked]) / (len(step.priors) - 1)


def curve(step: Update, asked: int, priors: Sequence[float]) -> list[float | None]:
    """The posterior at each prior, with the other hypotheses keeping their proportions."""
    own, rival = step.likelihoods[asked], rival_likelihood(step, asked)
    mine, theirs = float(own / (own + rival)), float(rival / (own + rival))
    totals = [p * mine + (1 - p) * theirs for p in priors]
    return [p * mine / whole if whole else None for p, whole in zip(priors, totals, strict=True)]


@dataclass(frozen=True)
class Crowd:
    """Expected numbers of people. They are never rounded, so they need not be whole."""

    size: int
    holding: Shares  # of whom each hypothesis is true
    matching: Shares  # who also show what was observed


def crowd(step: Update) -> Crowd:
    """A round number of people that divides into whole groups, if there is one."""
    unit = math.lcm(*(share.denominator for share in step.priors + step.products))
    tens = [10**power for power in range(2, len(str(limits.PEOPLE)))]
    whole = [size for size in tens if size % unit == 0]
    if unit <= 100:  # thirds and sevenths: 300 people, or 700
        whole.append(math.lcm(unit, 100))
    rarest = min(filter(None, step.products))
    size = min(whole or [size for size in tens if size * rarest >= 10] or tens[-1:])
    return Crowd(size, tuple(size * p for p in step.priors), tuple(size * p for p in step.products))


def as_network(puzzle: Puzzle, root: str, yes: str, no: str) -> tuple[Network, dict[str, str]]:
    """The hypotheses as the first node, a child for each observation, and the evidence."""
    names = [seen.name for seen in puzzle.observations]
    while root in names:
        root += "′"
    nodes = [Node(root, puzzle.hypotheses, [], [float(p) for p in solve(puzzle)[0].priors])]
    for seen in puzzle.observations:
        table = [[p, float(1 - rational(p))] for p in seen.likelihoods]
        nodes.append(Node(seen.name, [yes, no], [root], table))
    return Network(nodes), dict.fromkeys(names, yes)
