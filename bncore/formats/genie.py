"""What GeNIe's two formats share: its noisy-MAX, and its nodes that combine utilities."""

import graphlib
import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from bncore.errors import N_, Error, Message, some
from bncore.formats import tokens
from bncore.formats.draft import Draft
from bncore.formats.refusals import check_count
from bncore.model.noisy import Cause, NoisyMax

_WEIGHT = r"(?:\d++\.?+\d*+|\.\d++)(?:[eE][+-]?\d++)?"
_TERM = re.compile(
    rf"\s*+([+-]?)\s*+(?:({_WEIGHT})\s*+\*\s*+)?([^\W\d]\w*+)(?:\s*+\*\s*+({_WEIGHT}))?\s*+"
)


def define_noisy(
    draft: Draft,
    line: int,
    name: str,
    parents: Sequence[str],
    strengths: Sequence[int],
    values: Sequence[float],
) -> None:
    """`strengths` lists each parent's states from the strongest to "off". `values` has a row for
    each of these, and then the leak. The node's own states run from the strongest to "off"."""
    width = draft.shape(line, name, parents)[1]
    sizes = [len(draft.states(parent)) for parent in parents]
    check_count(line, name, len(values), (sum(sizes) + 1) * width)
    rows = list(map(tuple, draft.normalised(line, name, np.reshape(values, (-1, width))).tolist()))
    strengths = strengths or [index for size in sizes for index in range(size)]
    check_count(line, name, len(strengths), sum(sizes))
    causes, start = [], 0
    for parent, size in zip(parents, sizes, strict=True):
        order = list(strengths[start : start + size])
        if sorted(order) != list(range(size)):
            template = N_("The strengths of “{name}” must list each state of “{parent}” once.")
            raise tokens.at(line, Error(template, name=name, parent=parent))
        causes.append(Cause(tuple(rows[start + place] for place in np.argsort(order)), order[-1]))
        start += size
    draft.define_form(line, name, parents, NoisyMax(tuple(causes), rows[-1], tuple(range(width))))


class Sum(NamedTuple):
    """An additive multi-attribute utility."""

    line: int
    terms: Sequence[tuple[str, float]]  # a utility or another sum, and its weight


def weighted(line: int, name: str, parents: Sequence[str], weights: Sequence[float]) -> Sum:
    weights = weights or [1.0] * len(parents)
    check_count(line, name, len(weights), len(parents))
    return Sum(line, list(zip(parents, weights, strict=True)))


def expression(line: int, name: str, parents: Sequence[str], text: str) -> Sum:
    """Such as `Gain - 0.5 * Cost`. Anything but a weighted sum of the parents is refused."""
    weights, position = dict.fromkeys(parents, 0.0), 0
    while position < len(text):
        term = _TERM.match(text, position)
        if not term or term[3] not in weights or (position and not term[1]):
            raise _not_additive(line, name, text)
        weights[term[3]] += float(term[1] + (term[2] or "1")) * float(term[4] or 1)
        position = term.end()
    return Sum(line, list(weights.items()))


def _not_additive(line: int, name: str, way: str) -> Error:
    template = N_(
        "“{name}” combines utilities by “{way}”, and only a weighted sum of utilities can be "
        "opened. Make it additive in GeNIe."
    )
    return tokens.at(line, Error(template, name=name, way=tokens.excerpt(way)))


def apply_sums(draft: Draft, sums: Mapping[str, Sum]) -> None:
    """Utilities add here, so each takes the weight that it has in the whole, and the sums go."""
    if not sums:
        return
    parts = {name: [part for part, _ in each.terms] for name, each in sums.items()}
    try:
        order = list(graphlib.TopologicalSorter(parts).static_order())
    except graphlib.CycleError as error:
        name = error.args[1][0]
        raise _not_additive(sums[name].line, name, " → ".join(error.args[1])) from None
    weights: dict[str, float] = {}
    for name in [name for name in reversed(order) if name in sums]:
        for part, weight in sums[name].terms:
            if part not in sums and (part not in draft or draft.kind(part) != "utility"):
                raise _not_additive(sums[name].line, name, part)
            weights[part] = weights.get(part, 0) + weight * weights.get(name, 1)
    scaled = {name: weight for name, weight in weights.items() if name not in sums and weight != 1}
    for name, weight in scaled.items():
        draft.scale(name, weight)
    template = N_("Utilities always add here, so the nodes that add them were left out: {names}.")
    draft.notes.append(Message(template, names=some(sums)))
    if scaled:
        template = N_("These utilities were multiplied by their weights: {names}.")
        listed = some(f"{name} × {weight:g}" for name, weight in scaled.items())
        draft.notes.append(Message(template, names=listed))
