"""The two passes over a planned part of a network.

Each node's table is multiplied by a weight for each of its states, which is how evidence enters.
The pass up gives P(evidence). The pass down gives the outside of each node's weights, and
weight × outside is P(state, evidence). So one plan serves any evidence.
"""

import math
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import accumulate, pairwise

import numpy as np

from bncore.inference.arithmetic import Floats, Watch, wide_product
from bncore.inference.contraction import Table, downward, outsides, stacked, upward
from bncore.inference.subnetworks import Subnetwork
from bncore.model.wide import SMALLEST, Wide, scaled

Passes = tuple[float, list[Floats]]  # log P(evidence), and each node's belief if asked for
_KEPT_CELLS = 4_096  # the largest table that is kept from one answer to the next


class Propagation:
    """Keeps the small tables of a pass up without evidence: most of them will not change."""

    def __init__(self, part: Subnetwork) -> None:
        self.part, tree = part, part.tree
        self._sizes = np.array([len(weights) for weights in part.leaves[1::2]])
        self._starts = [0, *accumulate(self._sizes.tolist())]
        large = {table for table in tree.pairs if math.prod(tree.layouts[table].made) > _KEPT_CELLS}
        self._missing = large | tree.above(large)
        self._own_tables = range(0, tree.leaves, 2)  # beliefs need no outside of these
        self._kept: list[Table] = []  # stays empty if floats fail even without evidence
        with suppress(FloatingPointError), np.errstate(under="ignore"):
            tables, watch = stacked(tree, part.leaves), Watch(part.leaves[::2])
            upward(tree, tables, tree.pairs.keys() - self._missing, watch.product)
            watch.check()
            self._kept = tables

    @property
    def nbytes(self) -> int:
        return sum(table.nbytes for table in self._kept if table is not None)

    def run(self, weights: Mapping[str, Floats], *, down: bool) -> Passes:
        if self._kept:
            with suppress(FloatingPointError), np.errstate(all="raise", under="ignore"):
                return self._in_floats(self.part.findings(weights), down=down)
        return self._in_wide_floats(self.part.weighted(weights), down=down)

    def gradient(self, weights: Mapping[str, Floats], names: Sequence[str]) -> list[Table]:
        """P(evidence), then its derivative by each cell of each named node's leaf."""
        tree, leaves = self.part.tree, [self.part.places[name] - 1 for name in names]
        if self._kept:
            with suppress(FloatingPointError), np.errstate(all="raise", under="ignore"):
                tables, watch = self._up(self.part.findings(weights))
                found = [tables[-1], *outsides(tree, tables, np.ones(1), leaves, watch.product)]
                watch.check()
                return found
        tables = self._wide_up(self.part.weighted(weights))
        return [tables[-1], *outsides(tree, tables, scaled(np.ones(1)), leaves, wide_product)]

    def _up(self, findings: Mapping[int, Floats]) -> tuple[list[Table], Watch]:
        tree, tables, watch = self.part.tree, self._kept.copy(), Watch(findings.values())
        for leaf, weights in findings.items():
            tables[leaf] = tree.layouts[leaf].stacked(weights)
        upward(tree, tables, self._missing | tree.above(findings), watch.product)
        watch.check()
        return tables, watch

    def _wide_up(self, leaves: list[Floats]) -> list[Table]:
        tables = stacked(self.part.tree, [scaled(leaf) for leaf in leaves])
        upward(self.part.tree, tables, self.part.tree.pairs, wide_product)
        return tables

    def _in_floats(self, findings: Mapping[int, Floats], *, down: bool) -> Passes:
        tree, (tables, watch) = self.part.tree, self._up(findings)
        if not (total := tables[-1].item()):
            return -math.inf, []
        if not down:
            return math.log(total), []
        downward(tree, tables, np.ones(1), self._own_tables, watch.product)
        joint = np.concatenate(tables[1::2], axis=None)
        watch.check()
        for leaf, weights in findings.items():
            start = self._starts[leaf // 2]
            joint[start : start + len(weights)] *= weights
        return math.log(total), self._normalised(joint)

    def _in_wide_floats(self, leaves: list[Floats], *, down: bool) -> Passes:
        tree, tables = self.part.tree, self._wide_up(leaves)
        mantissa, exponent = tables[-1].mantissa.item(), tables[-1].exponent.item()
        if not mantissa:
            return -math.inf, []
        log_total = math.log(mantissa) + exponent * math.log(2)
        if not down:
            return log_total, []
        downward(tree, tables, scaled(np.ones(1)), self._own_tables, wide_product)
        joint = scaled(np.concatenate(leaves[1::2])) * Wide(
            np.concatenate([outside.mantissa for outside in tables[1::2]], axis=None),
            np.concatenate([outside.exponent for outside in tables[1::2]], axis=None),
        )
        floats = np.maximum(joint.floats(exponent), SMALLEST * (joint.mantissa > 0))
        return log_total, self._normalised(floats)

    def _normalised(self, joint: Floats) -> list[Floats]:
        """Cut P(state, evidence) into one array a node, each summing to 1."""
        with np.errstate(under="ignore"):
            shares = joint / np.add.reduceat(joint, self._starts[:-1]).repeat(self._sizes)
        shares[(shares == 0) & (joint > 0)] = SMALLEST
        shares.flags.writeable = False
        return [shares[start:end] for start, end in pairwise(self._starts)]
