"""A cell of the trellis as a problem to mark, with what the usual slips would give."""

from collections.abc import Iterator
from decimal import Decimal, localcontext
from fractions import Fraction

import numpy as np

from bncore.errors import N_, Message
from bncore.model.numbers import Number
from bncore.model.wide import UNBOUNDED
from bncore.temporal.arithmetic import decimal
from bncore.temporal.filtering import forward
from bncore.temporal.hmm import steps_of
from bncore.temporal.smoothing import backward, smooth
from bncore.temporal.viterbi import viterbi
from bncore.toolkit.marking.quantity import Mistake, Quantity
from bncore.topics.hmm import limits as own_limits
from bncore.topics.hmm.observations import Codes
from bncore.topics.hmm.passes import Pass, Passes, Tables, decimal_tables
from bncore.topics.hmm.position import Cell

Slipped = Iterator[tuple[str, str, Number | None]]  # a title, a story, and where it ends
_SAME = Decimal("1e-20")


def _replay(tables: Tables, codes: Codes, kind: Pass, scaled: bool, cell: Cell) -> Decimal | None:
    """The cell under other tables, whose rows need not sum to 1. None if it cannot happen."""
    time, state = cell
    steps = steps_of(tables.transition, tables.emission, codes)
    steps = steps[: time + 1] if kind in ("forward", "viterbi") else steps
    if len(filtered := list(forward(tables.start, steps))) < len(steps):
        return None
    totals = [step.total or Decimal(1) for step in filtered]
    if kind == "forward":
        value = filtered[time].belief[state] * (1 if scaled else np.prod(totals))
    elif kind == "viterbi":
        value = viterbi(tables.start, steps, totals if scaled else None).scores[time][state]
    elif kind == "backward":
        value = backward(steps, filtered)[time][state]
        value *= 1 if scaled else np.prod([Decimal(1), *totals[time + 1 :]])
    else:
        with np.errstate(all="ignore"):
            value = smooth(filtered, backward(steps, filtered))[time][state]
    return Decimal(value)


def _misread(passes: Passes, kind: Pass, scaled: bool, cell: Cell) -> Slipped:
    """The right method, on tables or observations that were read wrongly."""
    tables, codes, (time, state) = decimal_tables(passes.model), passes.codes, cell
    start, transition, emission = tables

    def replay(tables: Tables = tables, codes: Codes = codes, shift: int = 0) -> Decimal | None:
        return _replay(tables, codes, kind, scaled, (time + shift, state))

    title = N_("A transposed matrix")
    story = N_("The transition table was read by columns. A row holds the chances from one state.")
    yield title, story, replay(Tables(start, transition.T, emission))
    if emission.shape[0] == emission.shape[1]:
        story = N_("The emission table was read by columns. A row holds one state's chances.")
        yield title, story, replay(Tables(start, transition, emission.T))
    title = N_("The start one step off")
    if not passes.model.earlier:
        story = N_("A move was made before the first observation. Here the start is at step 1.")
        yield title, story, replay(codes=(None, *codes), shift=1)
    elif time:
        story = N_("The first move was left out. Here the start is at step 0, before that move.")
        yield title, story, replay(codes=codes[1:], shift=-1)
    title, story = N_("The prior ignored"), N_("All states were taken as equally likely at first.")
    yield title, story, replay(Tables(start * 0 + Decimal(1) / len(start), transition, emission))
    at = min(time + (kind == "backward"), len(codes) - 1)
    story = N_("The chance of an observation, from the emission table, was not multiplied in.")
    yield N_("An observation left out"), story, replay(codes=(*codes[:at], None, *codes[at + 1 :]))


def _confused(passes: Passes, kind: Pass, scaled: bool, cell: Cell) -> Slipped:
    """A right number from another table."""
    time, state = cell

    def entry(kind: Pass, *, scaled: bool = scaled) -> Number:
        value: Number = passes.column(kind, time, scaled=scaled)[state]
        return value

    if scaled or kind == "smoothed":
        story = N_("This was not divided by the probability of the observations.")
        whole = passes.smoothed[time][state] * passes.chances[-1]
        yield (
            N_("Not normalised"),
            story,
            whole if kind == "smoothed" else entry(kind, scaled=False),
        )
    else:
        story = N_("This is the scaled value. The question asks for it before any division.")
        yield N_("Scaled, where it should not be"), story, entry(kind, scaled=True)
    if kind == "viterbi":
        story = N_("The ways into a state were added up. Viterbi keeps only the largest.")
        yield N_("The sum where the maximum belongs"), story, entry("forward")
    elif kind == "forward":
        story = N_("Only the largest way into a state was kept. The forward pass adds them all.")
        yield N_("The maximum where the sum belongs"), story, entry("viterbi")
        story = N_("This uses later observations too. The forward pass stops at this step.")
        yield N_("Filtering and smoothing confused"), story, entry("smoothed")
    elif kind == "smoothed":
        story = N_("This uses only the observations so far. Multiply by β for the later ones.")
        yield N_("Filtering and smoothing confused"), story, entry("forward", scaled=True)
    elif (weight := passes.weight(time, state)) is not None:
        story = N_("This step's own observation was multiplied in. β covers only the later ones.")
        own = passes.column(kind, time, scaled=scaled)[state] * weight
        yield N_("An observation counted twice"), story, own


def _as_decimal(value: Number) -> Decimal:
    return decimal(value) if isinstance(value, Fraction) else Decimal(value)


def problem(passes: Passes, kind: Pass, scaled: bool, cell: Cell) -> Quantity:
    time, state = cell
    with localcontext(UNBOUNDED):
        right = _as_decimal(passes.column(kind, time, scaled=scaled)[state])
        slipped = list(_confused(passes, kind, scaled, cell))
        if len(passes.model.states) ** 2 * len(passes) <= own_limits.TRELLIS_CHECKED_TERMS:
            slipped += _misread(passes, kind, scaled, cell)
        mistakes = tuple(
            Mistake(title, _as_decimal(value), Message(story))
            for title, story, value in slipped
            if value is not None and abs(_as_decimal(value) - right) > right * _SAME
        )
    return Quantity(right, mistakes, probability=not (scaled and kind == "backward"))
