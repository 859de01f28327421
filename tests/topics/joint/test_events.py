import itertools
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bncore import Error, examples
from bncore.errors import TooLarge
from bncore.model.factor import Variable
from bncore.topics.joint import phrasing
from bncore.topics.joint.events import Unfinished, parse
from bncore.topics.joint.propositions import And, Each, Is, Not, Or, Query, holds


def variables_of(name, language="en"):
    return tuple(node.variable for node in examples.get(name, language).network)


def booleans(*names):
    return tuple(Variable(name, ("true", "false")) for name in names)


DENTIST = variables_of("dentist")
A, B, C = (Is(axis, 0) for axis in range(3))


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        *[
            (text, Query((Or((A, B)),)))
            for text in [
                "cavity or toothache",
                "cavity∨toothache",
                " P( cavity || toothache ) ",
                "Cavity OR Toothache",
                "Ｐ（ｃａｖｉｔｙ　或　toothache）",
                "Cavity = true or \"Toothache\" == 'TRUE'",
            ]
        ],
        *[
            (text, Query((Each(0),), (B,)))
            for text in ["Cavity | toothache", "Pr(Cavity given toothache)", "cavity=*｜toothache"]
        ],
        *[(f"{sign}cavity", Query((Not(A),))) for sign in ["not ", "¬", "!", "~", "！", "非"]],
        *[(f"Cavity {sign} true", Query((Not(A),))) for sign in ["!=", "≠", "is not"]],
        *[(f"cavity{sign}catch", Query((A, C))) for sign in [" and ", "∧", "&", ",", "，", "且"]],
        ("cavity or toothache and catch", Query((Or((A, And((B, C)))),))),
        ("(cavity or toothache) and catch", Query((Or((A, B)), C))),
        ("cavity or toothache, catch", Query((Or((A, B)), C))),
        ("not cavity and catch", Query((Not(A), C))),
        ("Cavity, Catch | Toothache", Query((Each(0), Each(2)), (Each(1),))),
    ],
)
def test_spellings(text, wanted):
    assert parse(text, DENTIST) == wanted


def test_chinese_without_spaces():
    dentist, asia = variables_of("dentist", "zh"), variables_of("asia", "zh")
    assert parse("蛀牙或牙痛", dentist) == Query((Or((A, B)),))
    assert parse("没有蛀牙已知牙痛＝否", dentist) == Query((Not(A),), (Is(1, 1),))
    names = [variable.name for variable in asia]
    assert parse("结核或肺癌", asia) == Query((Is(names.index("结核或肺癌"), 0),))


def test_names_with_spaces_signs_and_quotes():
    variables = booleans("John calls", "X-ray", 'say "hi"', "or", "John")
    assert parse("john calls | x-ray", variables) == Query((A,), (B,))
    assert parse('"say ""hi""" = true, “or”', variables) == Query((C, Is(3, 0)))
    ages = (Variable("Age", ("[0, 5)", "(5, 9]")), *booleans("a", "a)"))
    assert parse("(Age = [0, 5) or a)", ages) == Query((Or((A, B)),))
    assert parse("g1 | Grade != g3", variables_of("student")).asked == (Is(2, 0),)


@pytest.mark.parametrize(
    ("text", "variables", "cause"),
    [
        ("cavity or gum", DENTIST, "“gum” is not known"),
        ("cavityx", DENTIST, "“cavityx” is not known"),
        ("true", DENTIST, "could mean any of: Cavity = true, Toothache = true"),
        ("Cavity = maybe", DENTIST, "no state “maybe”"),
        ("cavity catch", DENTIST, "“catch” was not expected"),
        ("cavity | catch | toothache", DENTIST, "stands once"),
        ("cavity)", DENTIST, "never opened"),
        ("or cavity", DENTIST, "missing before"),
        ('"cavity', DENTIST, "not closed"),
        ("Cavity | Cavity", DENTIST, "both sides"),
        ("__import__('os')", DENTIST, "not known"),
        ("not Grade", variables_of("student"), "which state"),
        ("villager", variables_of("werewolf"), "Role = villager, Claim = villager"),
        ("a or b", booleans("a", "b", "a or b"), "in quotes"),
        ("rain", (*booleans("Rain"), Variable("Sky", ("rain", "sun"))), "could mean"),
    ],
)
def test_refusals_name_the_cause(text, variables, cause):
    with pytest.raises(Error, match=cause):
        parse(text, variables)


@pytest.mark.parametrize("text", ["", "cavity or", "(cavity", "P(cavity |", "Cavity ="])
def test_unfinished(text):
    with pytest.raises(Unfinished):
        parse(text, DENTIST)


@pytest.mark.parametrize("text", ["(" * 900 + "cavity", "¬" * 900 + "cavity", "cavity or " * 300])
def test_bounds(text):
    with pytest.raises(TooLarge):
        parse(text, DENTIST)


PIECES = [*"aAbP()|,=!¬*\"'“” 或非1\\.-ß", "or", "not", " or ", "given", "true", "false"]
TEXTS = st.lists(st.sampled_from(PIECES), min_size=1, max_size=4).map("".join)
NAMES = TEXTS.filter(str.strip)
STATES = st.just(("true", "false")) | st.lists(NAMES, min_size=2, max_size=2, unique=True).map(
    tuple
)
VARIABLES = st.lists(
    st.builds(Variable, NAMES, STATES), min_size=3, max_size=3, unique_by=lambda v: v.name
).map(tuple)
EVENTS = st.recursive(
    st.builds(Is, st.integers(0, 2), st.integers(0, 1)),
    lambda part: (
        st.builds(Not, part)
        | st.builds(And, st.tuples(part, part))
        | st.builds(Or, st.tuples(part, part))
    ),
    max_leaves=5,
)


@given(VARIABLES, EVENTS)
def test_a_written_question_reads_back_whatever_the_names(variables, event):
    read = parse(phrasing.question(Query((Each(0),), (event,)), variables), variables)
    assert read.asked == (Each(0),)
    for cell in itertools.product(range(2), repeat=3):
        assert holds(And(read.given), cell) == holds(event, cell)


@given(VARIABLES, st.lists(TEXTS, max_size=4).map("".join))
def test_any_text_is_read_or_refused(variables, text):
    with suppress(Error):
        assert parse(text, variables).asked


def test_the_keypad():
    text = ""
    for key in ["not", "(", "cavity", "and", "or", "¬catch", ")", "|", "toothache", "Catch = true"]:
        text = phrasing.pressed(text, key)
    assert text == "not (cavity or ¬catch) | toothache and Catch = true"
    assert phrasing.erased(text) == "not (cavity or ¬catch) | toothache and"
