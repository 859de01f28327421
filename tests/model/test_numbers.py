from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bncore import Error
from bncore.model.numbers import parse_number, parse_probability, rational


@pytest.mark.parametrize(
    "text",
    [
        *["0.25", ".25", "0,25", ",25", "0,250", "25%", "25 %", "25,0\u00a0%", "1/4", " 1 / 4 "],
        *["2.5E-01", "2,5e-1", "+0.25", "０．２５", "0。25", "２５％", "¼", "0.5/2"],
    ],
)
def test_every_way_to_type_a_quarter(text):
    assert parse_probability(text) == Fraction(1, 4)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *[(text, "not a number") for text in ["", "nan", "inf", "1 2", "0.2.5", "1½", "12 (30%)"]],
        ("1e999999999", "not a number"),
        ("1/0", "zero"),
        ("−0.2", "negative"),
        ("25", "more than 1"),
        ("1e-400", "out of range"),
        ("1/1,000", "comma"),
    ],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(Error, match=cause):
        parse_probability(text)


def test_a_comma_before_three_digits_is_ambiguous_only_in_a_count():
    assert parse_probability("1,000") == 1
    with pytest.raises(Error, match="decimals or thousands"):
        parse_number("1,000")


@given(st.fractions(0, 1, max_denominator=5_000) | st.decimals(0, 1, places=11).map(Fraction))
def test_a_typed_fraction_survives_being_a_float(fraction):
    assert rational(float(fraction)) == fraction
