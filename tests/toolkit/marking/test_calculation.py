import random
from decimal import Decimal

import pytest

from bncore import Error
from bncore.toolkit.marking.calculation import read
from bncore.toolkit.marking.marking import verdict

BURGLARY = Decimal("0.2841718354")


@pytest.mark.parametrize(
    "text",
    [
        *[
            "0.28",
            "28%",
            "28 %",
            "0.284",
            ".2842",
            "0,28",
            "28,4%",
            "28,417%",
            "０．２８",
            "０。２８",
        ],
        *["２８％", "=0.28", "≈ 0.284", "~0.28", "2.84e-1", "2.84×10^-1", "2.84 x 10⁻¹"],
        *["0.00059224/0.0020841", "59.224 ÷ (59.224 + 149.186)", "［5.9224］／（20.841）"],
        *["1 − 0.7158", "(0.5)(0.5683)", "0.53308^2", "0.53308²", "P(b | j, m) = 0.284"],
        "0.000592/0.002084 ≈ 0.284",
    ],
)
def test_right_to_the_precision_typed(text):
    assert verdict(read(text), BURGLARY) == "right"


@pytest.mark.parametrize("text", ["0.29", "0.280", "29%", "0.2841", "0.4", "2/7", "28", "-0.28"])
def test_wrong_at_the_precision_typed(text):
    assert verdict(read(text), BURGLARY) == "wrong"


@pytest.mark.parametrize(
    ("text", "answer", "expected"),
    [
        ("0", "0.0079", "vague"),
        ("0.00", "0.0009", "vague"),
        ("1%", "0.0079", "vague"),
        ("0.3", "0.284", "vague"),
        ("0.1", "0.097", "vague"),
        ("0.1", "0.05", "wrong"),
        ("0.1", "0.08", "wrong"),
        ("0.1", "0.0513", "wrong"),
        ("0", "0.4", "wrong"),
        ("−12.5", "-12.5", "exact"),
        ("-7", "-7.2", "vague"),
        ("1", "0.97", "vague"),
        ("0.5", "0.5", "exact"),
        ("0", "0", "exact"),
        ("½", "0.5", "exact"),
        ("0.001", "0", "wrong"),
        ("0*0.3", "0.0001", "wrong"),
        ("0.12", "0.125", "right"),
        ("0.13", "0.125", "right"),
        ("0.0370371", "0.03703704", "nearly"),
    ],
)
def test_few_digits_and_ties(text, answer, expected):
    assert verdict(read(text), Decimal(answer)) == expected


def test_precedence_and_the_parts_of_a_division():
    typed = read("0.6*0.3/(0.18+0.12+0.8*0.4)")
    assert [part.value for part in typed.division] == [Decimal("0.18"), Decimal("0.62")]
    assert read("1-2/8-1/4").value == Decimal("0.5") and not read("1-2/8").division
    assert read("8/2/2").value == 2 and read("-2^2+5").value == 1


@pytest.mark.parametrize(
    "text",
    [
        *["", "=", "abc", "1/0", "0/0", "(0.2", "0.2)", "0.2 0.3", "0.1.2", "1,000/3", "nan", "1+"],
        *["__import__('os')", "9^9^9", "((9^99)^99)^99^99", "0^-1", "2^0.5", "1e99999", "(" * 200],
        "1" * 201,
    ],
)
def test_refusals(text):
    with pytest.raises(Error):
        read(text)


def test_any_text_is_read_or_refused():
    rng, outcomes = random.Random(0), set()
    for _ in range(5000):
        text = "".join(rng.choices("0123456789.,%e+-*/^() =½²٣\t\u2009", k=rng.randint(1, 8)))
        try:
            outcomes.add(verdict(read(text), BURGLARY))
        except Error:
            outcomes.add("refused")
    assert {"wrong", "vague", "refused"} <= outcomes
