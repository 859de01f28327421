"""One probability from a joint table as a problem to mark."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from bncore.errors import N_, Error, Message
from bncore.toolkit.marking.calculation import decimal
from bncore.toolkit.marking.problems import Row
from bncore.toolkit.marking.quantity import Mistake, Quantity
from bncore.toolkit.marking.slips.ending import DENOMINATOR
from bncore.topics.joint.joint import Joint, answer
from bncore.topics.joint.propositions import Event, Or, Query

Side = tuple[Event, ...]  # with a state for each variable that it names


def _chance(joint: Joint, parts: Sequence[Event]) -> Fraction:
    return answer(joint, Query(tuple(parts)))[0].outcomes[0].total


def _mistake(title: str, value: Fraction, story: str, *rows: Row) -> Mistake:
    return Mistake(title, decimal(value), Message(story), rows)


def _of_a_condition(joint: Joint, asked: Side, given: Side) -> Iterator[Mistake]:
    both, alone, condition = (_chance(joint, side) for side in (asked + given, asked, given))
    story = N_("The cells were added up, but not divided by the probability of the condition.")
    yield _mistake(N_("Not normalised"), both, story, Row(DENOMINATOR, decimal(condition), None))
    if alone:
        story = N_("The sum was divided by the probability of what is asked, not of what is given.")
        row = Row(DENOMINATOR, decimal(condition), decimal(alone))
        yield _mistake(N_("The conditional reversed"), both / alone, story, row)
    story = N_("The numerator holds cells that do not meet the condition.")
    row = Row(Message(N_("Numerator")), decimal(both), decimal(alone))
    yield _mistake(N_("Too many cells added up"), alone / condition, story, row)
    for rest in dict.fromkeys([(), *(given[:i] + given[i + 1 :] for i in range(len(given)))]):
        story = N_("The condition, or a part of it, was left out.")
        value = _chance(joint, asked + rest) / _chance(joint, rest)
        yield _mistake(N_("An observation left out"), value, story)


def _of_an_event(joint: Joint, asked: Side, given: Side) -> Iterator[Mistake]:
    def chance(*parts: Event) -> Fraction:
        return _chance(joint, parts + given) / _chance(joint, given)

    story = N_("This is 1 minus the answer.")
    yield _mistake(N_("The complement"), 1 - chance(*asked), story)
    if len(asked) > 1:
        story = N_("The probabilities were multiplied as if the events were independent.")
        value = chance(asked[0]) * chance(*asked[1:])
        yield _mistake(N_("Events treated as independent"), value, story)
    elif asked and isinstance(either := asked[0], Or):
        story = N_("The cells where both events hold were added twice. Count each cell once.")
        value = sum(map(chance, either.parts), Fraction(0))
        yield _mistake(N_("Cells counted twice"), value, story)
        story = N_("Only the cells where both events hold were added. “Or” needs just one to hold.")
        yield _mistake(N_("“And” in place of “or”"), chance(*either.parts), story)


def problem(joint: Joint, asked: Side, given: Side) -> Quantity:
    if not (condition := _chance(joint, given)):
        raise Error(N_("Nothing can be asked given an event of probability 0."))
    value = decimal(_chance(joint, asked + given) / condition)
    found = [*(_of_a_condition(joint, asked, given) if given else ())]
    found += _of_an_event(joint, asked, given)
    return Quantity(
        value,
        tuple(mistake for mistake in found if mistake.value != value),
        divisor=decimal(condition) if given or joint.counted else None,
        scales=(decimal(joint.whole),) * joint.counted,
    )
