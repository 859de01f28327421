from decimal import Decimal
from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st

from bncore.model.numbers import parse_probability
from bncore.toolkit.documents.numbers import figure, percent, probability, typed


@given(st.floats(0, 1, exclude_min=True))
def test_only_zero_is_shown_as_zero(value):
    assert Decimal(probability(value)) > 0
    assert Decimal(figure(value)) > 0
    assert percent(value) not in ("0", "0.0")


@given(st.floats(0, 1))
def test_a_shown_answer_is_the_value_rounded(value):
    assert abs(float(probability(value)) - value) <= 0.00005 + 1e-13


@given(st.fractions(0, 1, max_denominator=999))
def test_a_shown_entry_reads_back_as_it_was_typed(fraction):
    assert parse_probability(typed(float(fraction))) == fraction


def test_values_beyond_floats_and_long_fractions():
    assert figure(Decimal("1.23456789e-700")) == "1.23457e-700"
    assert figure(Fraction(2, 3) ** 200) == "6.0499e-36"
