"""An answer as a student types it: a number or a calculation, with the precision that it claims."""

import re
from collections import deque
from dataclasses import dataclass, replace
from decimal import Decimal, DecimalException
from fractions import Fraction

from bncore import limits
from bncore.errors import N_, Error, TooLarge
from bncore.model.numbers import Number, parse_number, plain

CALCULATION_DIGITS = 3  # a calculation has no last digit, and its decimals may have been rounded
FRACTION_DIGITS = 5  # one of whole numbers has not
_NOISE = Decimal("1e-12")  # relative; above the rounding of floats
_LARGEST_POWER = 100
_SIGNS = str.maketrans("×xX·⋅∙∗[{【]}】–—", "*******((()))--")
_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
_NUMBER = r"(?:\d+[.,]?\d*|[.,]\d+)(?:[eE][+-]?\d+)?(?:\s*%)?|[¼-¾⅐-⅞]"
_TOKEN = re.compile(rf"{_NUMBER}|\S")
_TIMES_TEN = re.compile(r"\s*\*\s*10\^(?:(-?\d+)|\((-?\d+)\))$")


def decimal(value: Number) -> Decimal:
    if isinstance(value, Fraction):
        return Decimal(value.numerator) / value.denominator
    return +Decimal(str(value))


@dataclass(frozen=True)
class Typed:
    value: Decimal
    digits: int  # significant ones
    place: int  # of the last one: -2 for hundredths
    calculated: bool = False
    division: tuple["Typed", "Typed"] | None = None  # its numerator and denominator

    def equals(self, other: Decimal) -> bool:
        return abs(self.value - other) <= _NOISE * abs(other)

    def rounds(self, other: Decimal) -> bool:
        """Whether this is the other number, rounded. A half may go either way."""
        if self.calculated and not self.value:
            return not other
        return abs(self.value - other) <= Decimal(5).scaleb(self.place - 1) + _NOISE * abs(other)

    def fits(self, other: Decimal) -> bool:
        """A single digit fits too many numbers to stand for any but itself."""
        return self.equals(other) or (self.digits > 1 and self.rounds(other))


def read(text: str) -> Typed:
    """Of `P(a | b) = 0.18/0.62 ≈ 0.29`, the last number is the answer and the division is kept.

    >>> [str(read(text).value) for text in ["0,28", "≈ 28%", "（0.6×0.3）÷0.5"]]
    ['0.28', '0.28', '0.36']
    """
    if len(text) > limits.CALCULATION_CHARACTERS:
        raise TooLarge(
            N_("An answer has at most {limit} characters. Work out a part of it first."),
            limit=limits.CALCULATION_CHARACTERS,
        )
    sides = [side for side in re.split("[=≈≃~]", plain(text)) if side.strip()]
    if len(sides) > 1 and sides[0].lstrip()[0].isalpha():
        del sides[0]
    try:
        steps = [_side(side) for side in sides or [""]]
    except DecimalException:
        raise Error(N_("That divides by zero or is out of range. Check its numbers.")) from None
    divisions = [step.division for step in steps if step.division]
    return replace(steps[-1], division=divisions[-1] if divisions else None)


def _side(text: str) -> Typed:
    text = text.translate(_SIGNS).replace("**", "^").strip()
    text = re.sub("[⁰¹²³⁴-⁹⁻]+", lambda raised: "^" + raised[0].translate(_RAISED), text)
    alone = _TIMES_TEN.sub(lambda power: f"e{power[1] or power[2]}", text)
    if re.fullmatch(_NUMBER, alone):
        return _number(alone, alone=True)
    tokens = deque(_TOKEN.findall(text))
    whole = _sum(tokens)
    if tokens:
        raise _unreadable(tokens)
    return whole


def _unreadable(tokens: deque[str]) -> Error:
    if not tokens:
        return Error(N_("A number or a closing bracket is missing. Write it like 0.18/(0.2+0.4)."))
    return Error(
        N_("“{text}” cannot be read here. Write a number like 0.25, 25%, 1/4 or 0.18/(0.2+0.4)."),
        text="".join(tokens)[:20],
    )


def _number(text: str, *, alone: bool = False) -> Typed:
    value = decimal(parse_number(text, at_most_one=alone))
    if not (text[0].isdecimal() or text[0] in ".,"):
        return _calculated(value)  # such as ½
    written = Decimal(text.rstrip("% \t\u00a0\u202f\u3000").replace(",", "."))
    _sign, digits, place = written.as_tuple()
    return Typed(value, len(digits), int(place) - 2 * text.endswith("%"))


def _calculated(value: Decimal, *parts: Typed) -> Typed:
    whole = all(p.digits == FRACTION_DIGITS if p.calculated else p.place >= 0 for p in parts)
    digits = FRACTION_DIGITS if whole else CALCULATION_DIGITS
    return Typed(value, digits, value.adjusted() - digits + 1, calculated=True)


def _take(tokens: deque[str], *wanted: str) -> str:
    return tokens.popleft() if tokens and tokens[0] in wanted else ""


def _sum(tokens: deque[str]) -> Typed:
    left = _product(tokens)
    while sign := _take(tokens, "+", "-"):
        right = _product(tokens)
        left = _calculated(left.value + (right.value if sign == "+" else -right.value), left, right)
    return left


def _product(tokens: deque[str]) -> Typed:
    left = _power(tokens)
    while tokens and tokens[0] in ("*", "/", "("):  # a bracket straight after a number multiplies
        sign, right = _take(tokens, "*", "/"), _power(tokens)
        if sign == "/":
            quotient = _calculated(left.value / right.value, left, right)
            left = replace(quotient, division=(left, right))
        else:
            left = _calculated(left.value * right.value, left, right)
    return left


def _power(tokens: deque[str]) -> Typed:
    if _take(tokens, "-"):
        negated = _power(tokens)
        return replace(negated, value=-negated.value, division=None)
    base = _atom(tokens)
    if not _take(tokens, "^"):
        return base
    power = _power(tokens).value
    if abs(power) > _LARGEST_POWER or power % 1 or (not base.value and power <= 0):
        raise Error(
            N_("A power must be a whole number up to {limit}, and above 0 for a power of 0."),
            limit=_LARGEST_POWER,
        )
    return _calculated(base.value**power, base)


def _atom(tokens: deque[str]) -> Typed:
    if _take(tokens, "("):
        inner = _sum(tokens)
        if _take(tokens, ")"):
            return inner
    elif tokens and re.fullmatch(_NUMBER, tokens[0]):
        return _number(tokens.popleft())
    raise _unreadable(tokens)
