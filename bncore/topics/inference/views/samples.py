"""Sampling by hand: the table of samples, each one's draws, and the estimate's arithmetic."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from bncore.errors import N_, Error
from bncore.inference.sampling.sample_steps import Check, Draw, Resample, SampleStep, Weigh
from bncore.model.factor import assignment_at
from bncore.model.numbers import rational
from bncore.toolkit.documents import numbers
from bncore.toolkit.documents.document import (
    Block,
    Document,
    Formula,
    Frac,
    Inline,
    Mark,
    Pick,
    Section,
    Sentence,
    Table,
    conditional,
    fill,
    join,
)
from bncore.toolkit.documents.i18n import _
from bncore.toolkit.documents.notation import Notation
from bncore.toolkit.documents.slides import Look, Tables, crowded
from bncore.topics.inference.by_hand.tally import Sample, Tally
from bncore.topics.inference.computing import combinations
from bncore.topics.inference.views.estimates import SAMPLERS

_NOTHING_YET = N_("Type the random numbers or the samples to get an estimate.")
_ALL_STATES = 12  # of more combinations, only those that some sample has are listed


def rule(notation: Notation, method: str, order: Sequence[str], stops_early: bool) -> str:
    """How the random numbers are used, since sheets differ in it."""
    order = [name for name in order if name not in notation.interventions]
    if method != "rejection":
        order = [
            name for name in order if not isinstance(notation.question.evidence.get(name), str)
        ]
    words = _(
        "Each draw takes the next number, in the order {order}. It picks the first state whose "
        "running total of probability is above that number."
    )
    more = ""
    if method == "gibbs":
        more = _("Each sweep makes one sample, and none is left out as burn-in.")
    elif method == "rejection" and notation.question.evidence:
        more = _("A sample is drawn to its end before it is kept or rejected.")
        if stops_early:
            more = _("A sample ends as soon as it is rejected.")
    return f"{words.format(order=', '.join(order))} {more}".strip()


@dataclass(frozen=True)
class Samples:
    notation: Notation
    tally: Tally
    exact: bool = False

    def _number(self, value: Fraction | float) -> str:
        fraction = value if isinstance(value, Fraction) else rational(value)
        return self.notation.number(numbers.shown(fraction, self.exact))

    def _verdict(self, place: int) -> Inline:
        sample = self.tally.samples[place]
        if self.tally.method == "rejection":
            rejected = sample.rejected_at is not None
            return Mark(("✕\u00a0", _("rejected")), "muted") if rejected else ("✓\u00a0", _("kept"))
        factors = [self._number(step.factor) for step in sample.factors]
        product = (self.notation.elided(" × ", factors, 6), " = ") if factors[1:] else ""
        return product, Mark(self._number(self.tally.estimate.weights[place]), "strong")

    def _state(self, sample: Sample, name: str) -> Inline:
        state = sample.states.get(name, "")
        draws = (s for s in sample.steps if isinstance(s, Draw | Resample) and s.node == name)
        used = [Mark(f" ({numbers.typed(draw.random)})", "muted") for draw in draws]
        return Mark(state, "wrong") if name == sample.rejected_at else state, *used

    def table(self, rows: range, picked: int | None = None) -> Table:
        """Each state has its random number in brackets. A click gives a sample's place."""
        found, question = self.tally, self.tally.question
        names = [name for name in found.order if any(name in s.states for s in found.samples)]
        written = Tables(self.notation, Look(), crowded([names])).header(names)
        header: list[Inline] = [_("Sample")]
        for name, head in zip(names, written, strict=True):
            observed = Mark(head, "observed") if name in question.evidence else head
            observed = Mark(head, "intervened") if name in found.interventions else observed
            header.append(Mark(head, "asked") if name in question.targets else observed)
        last = {"rejection": _("Verdict"), "likelihood-weighting": _("Weight")}.get(found.method)
        body: list[list[Inline]] = []
        for place in rows:
            label = _("Show how sample {number} was made").format(number=place + 1)
            number = Pick(str(place + 1), str(place), place == picked, label, button=True)
            states = [self._state(found.samples[place], name) for name in names]
            body.append([number, *states, *([self._verdict(place)] if last else [])])
        return Table([*header, *([last] if last else [])], body, labels=1)

    def _line(self, step: SampleStep) -> Iterator[list[Inline]]:
        notation = self.notation
        if isinstance(step, Draw | Resample):
            given = step.parents if isinstance(step, Draw) else step.blanket
            row = conditional(notation.symbols[step.node], notation.variables(given, given))
            states = notation.question.network[step.node].states
            place, edges = states.index(step.state), [0.0, *itertools.accumulate(step.row)]
            low, high = map(notation.number, edges[place : place + 2])
            chances = notation.elided(", ", list(map(notation.number, step.row)), 6, [place])
            landing = f"{low} ≤ {numbers.typed(step.random)} < {high} → {step.state}"
            yield [step.node, (row, " = ⟨", chances, "⟩"), landing]
        elif isinstance(step, Weigh):
            at = {**step.parents, step.node: step.state}
            entry = (notation.likelihood if step.soft else notation.entry)(step.node, at)
            factor = self._number(step.factor)
            yield [step.node, (entry, " = ", factor), _("weight × {factor}").format(factor=factor)]
        elif isinstance(step, Check):
            test = f"{step.node} = {step.state}"
            if step.random is not None:
                sign = "<" if step.accepted else "≥"
                test = f"{numbers.typed(step.random)} {sign} {notation.number(step.chance)}"
            yield [step.node, test, _("fits the evidence") if step.accepted else _("rejected")]

    def steps(self, place: int) -> list[Table]:
        rows = [row for step in self.tally.samples[place].steps for row in self._line(step)]
        title = _("Sample {number}").format(number=place + 1)
        return [Table([_("Node"), _("Uses"), _("Result")], rows, 1, title)] if rows else []

    def cells(self) -> list[dict[str, str]]:
        """The combinations of the asked states that are worth a line."""
        question = self.tally.question
        if (count := combinations(question, question.targets)) > _ALL_STATES:
            counted = self.tally.estimate.samples
            return [dict(zip(question.targets, states, strict=True)) for states in counted]
        variables = question.network.variables_of(question.targets)
        return [assignment_at(variables, row) for row in range(count)]

    def _value(self, cell: dict[str, str]) -> str:
        share = self.tally.estimate.probability(tuple(cell.values())) or Fraction(0)
        return self.notation.answer(numbers.shown(share, self.exact))

    def _sum(self, places: Sequence[int]) -> Inline:
        terms = [self._number(self.tally.estimate.weights[place]) for place in places]
        return self.notation.elided(" + ", terms, 10) if terms else "0"

    def _formula(self, cell: dict[str, str]) -> Formula:
        estimate, states = self.tally.estimate, tuple(cell.values())
        sides: list[Inline] = [Frac(*map(self._number, (estimate.weight(states), estimate.total)))]
        if self.tally.method == "likelihood-weighting":
            own = estimate.samples.get(states, ())
            sides[:0] = [Frac(self._sum(own), self._number(estimate.total))] if own[1:] else []
        body = join(" = ", [*sides, Mark(self._value(cell), "strong")])
        return Formula((self.notation.posterior(cell), " ≈ ", body))

    def arithmetic(self) -> list[Block]:
        estimate, count = self.tally.estimate, len(self.tally.samples)
        blocks: list[Block] = []
        if self.tally.method == "likelihood-weighting":
            total = self._sum(range(count)), " = ", self._number(estimate.total)
            blocks.append(Formula((_("Total weight"), " = ", total)))
        elif self.tally.method == "rejection":
            words = _("Kept: {kept} of {count}. Only those count.")
            kept = Mark(str(estimate.total), "strong")
            blocks.append(Sentence(fill(words, kept=kept, count=str(count))))
        if estimate.total:
            blocks += map(self._formula, self.cells()[: None if self.notation.whole else 6])
        return blocks

    def answer(self, rows: range) -> list[Block]:
        if not self.tally.samples:
            return [Sentence(_(_NOTHING_YET))]
        if not self.tally.estimate.total:
            return [Sentence(_("No sample has counted yet, so there is no estimate."))]
        targets, cells = self.tally.question.targets, self.cells()
        body: list[list[Inline]] = [
            [*cell.values(), Mark(f"≈ {self._value(cell)}", "strong")]
            for cell in map(cells.__getitem__, rows)
        ]
        return [Table([*targets, self.notation.posterior()], body, len(targets))]

    def notes(self) -> list[Block]:
        found, notes = self.tally, []
        if found.start:
            start = self.notation.spelled(found.start)
            notes.append(_("The chain starts at {states}.").format(states=start))
        if found.spare:
            words = _("Random numbers left over, too few for another sample: {count}.")
            notes.append(words.format(count=found.spare))
        return [Sentence(Mark(" ".join(notes), "muted"))] if notes else []


def document(shown: Samples) -> Document:
    if not shown.tally.samples:
        raise Error(_NOTHING_YET)
    shown = replace(shown, notation=replace(shown.notation, whole=True))
    found, notation, places = shown.tally, shown.notation, range(len(shown.tally.samples))
    given: list[Block] = [*shown.notes(), *notation.legend(found.order)]
    if found.drawn:
        words = rule(notation, found.method, found.order, found.sheet.stops_early)
        randoms = ", ".join(map(numbers.typed, found.sheet.randoms))
        given[:0] = [Sentence(_("Random numbers: {list}").format(list=randoms)), Sentence(words)]
    working = [block for place in places for block in shown.steps(place)]
    sections = [
        Section("", given),
        Section(_("Each sample"), working),
        Section(_("Samples"), [shown.table(places)]),
        Section(_("Estimate"), [*shown.arithmetic(), *shown.answer(range(len(shown.cells())))]),
    ]
    title = _("{question}, sampled by hand: {method}")
    return Document(
        title.format(question=notation.in_full(), method=_(SAMPLERS[found.method])),
        [section for section in sections if section.blocks],
    )
