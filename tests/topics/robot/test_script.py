import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bncore.errors import Error
from bncore.topics.robot.script import parse, write
from bncore.topics.robot.world import Kidnap, Move, Sense
from tests.topics.robot.paths import scripts

RED = Sense("red")


@pytest.mark.parametrize(
    "text",
    [
        "sense red\nmove 1\nsense red\nmove 1",
        "Sense red, move 1, sense red, move 1.",
        "\ufeff1. Sense RED\r\n2) move right\r\n\r\n- see red  # again\r\n* go 1 cell to the right",
        "red; right; red; move +1",
        "sense('red')\nmove(1)\nsense(\"red\")\nmove(1)",
        "sense red and move one step, then sense: red -> move",
        "repeat 2 times: sense red, move 1",
        "感知红色，向右移动１格；观测到红色。右移一格",
        "1、看到红\n2、前进1步\n然后测量红色，再往右走一步",
        "先看一下红色，之后走一下，看红色，最后右移",
        "重复两次：感知 红色、移动 1",
    ],
)
def test_the_ring_script_as_people_type_it(text):
    assert parse(text) == (RED, Move(1), RED, Move(1))


@pytest.mark.parametrize(
    ("text", "actions"),
    [
        ("move -2, move −2, left 2, move 2 left, 左移两格", [Move(-2)] * 5),
        ("up 3, 向下移动十二格, 向上二十", [Move(0, -3), Move(0, 12), Move(0, -20)]),
        ("stay, stay put, move 0, 原地不动", [Move()] * 4),
        ("move 2 x3, red 2 times, 绑架", [Move(2)] * 3 + [RED] * 2 + [Kidnap()]),
        ("door, 墙", [Sense("door"), Sense("wall")]),
        (" \n# nothing\n", []),
    ],
)
def test_other_steps(text, actions):
    assert list(parse(text)) == actions


@pytest.mark.parametrize(
    "line",
    [
        *("jump", "sense", "sense purple", "sense blue", "sense red green", "sense red move 1"),
        *("move 1.5", "move 1,5", "move .5", "move 1 2", "move left -1", "move 99999999999"),
        *("move 1001", "move up left", "repeat 3:", "repeat 999999999: red", "red x1001", "2"),
        *("跳", "<b>x</b>", "number", "colour", "don't move", "不移动", "move 1/2", "move 1e2"),
    ],
)
def test_a_refusal_names_the_line(line):
    with pytest.raises(Error, match=r"^Line 3: "):
        parse(f"red\n\n{line}\nred", ["red", "green"])


@settings(deadline=None, derandomize=True)
@given(scripts, st.sampled_from(["en", "zh"]))
def test_what_is_written_is_read_back(actions, language):
    assert list(parse(write(actions, language))) == actions


WORDS = [
    "move",
    "red",
    "repeat",
    "x",
    "-",
    "+",
    "3",
    "十",
    "两",
    "零",
    "two",
    " ",
    ",",
    ".",
    "٣",
    "次",
]


@settings(deadline=None, derandomize=True, max_examples=300)
@given(st.lists(st.sampled_from(WORDS), max_size=7).map("".join))
def test_any_text_is_read_or_refused(text):
    with contextlib.suppress(Error):
        assert all(isinstance(action, Sense | Move) for action in parse(text))
