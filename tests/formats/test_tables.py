"""The tables CSV, and what spreadsheets do to it."""

import csv
import io
import re

import pytest
from hypothesis import given
from pytest import approx

import bncore
from bncore import Error, Network, Node
from bncore.formats.files import read_bytes, read_text, write_bytes
from bncore.model import edits
from tests.formats.handwritten import chance_of_c, edited
from tests.formats.test_version2 import NETWORK
from tests.formats.test_writers import NAMES
from tests.oracle import networks

BURGLARY = bncore.example("burglary")


def resaved(network, change=str, delimiter=",", order=list):
    """As a spreadsheet saves: no needless quotes, and every row as wide as the widest."""
    rows = list(csv.reader(io.StringIO(write_bytes(network, ".csv")[0].decode("utf-8-sig"))))
    width, text = max(map(len, rows)), io.StringIO()
    cells = [[*map(change, row), *[""] * (width - len(row))] for row in order(rows)]
    csv.writer(text, delimiter=delimiter).writerows(cells)
    return text.getvalue()


@given(network=networks(most=4, names=NAMES.filter(lambda name: not {"=", "\r"} & set(name))))
def test_what_is_written_reads_back(network):
    assert read_bytes(write_bytes(network, ".csv")[0]).network.nodes == network.nodes


def test_decisions_utilities_and_unfilled_rows_come_back():
    for node, again in zip(NETWORK, read_text(resaved(NETWORK)).network, strict=True):
        assert (again.kind, again.parents, again.states) == (node.kind, node.parents, node.states)
        assert again.table.tolist() == node.table.tolist()
        assert again.unfilled_rows.tolist() == node.unfilled_rows.tolist()


def german(cell):
    return {"true": "WAHR", "false": "FALSCH"}.get(cell, cell.replace(".", ","))


@pytest.mark.parametrize(
    "text",
    [
        resaved(BURGLARY, lambda cell: cell.upper() if cell in ("true", "false") else cell),
        resaved(BURGLARY, german, ";"),
        "sep=;\nBurglary -> Alarm;;\n" + resaved(BURGLARY, german, ";"),
        resaved(BURGLARY, lambda c: f"{float(c):.2%}" if c[0].isdigit() else c, "\t"),
        resaved(BURGLARY, order=lambda rows: [*rows[:7], *rows[7:11][::-1], *rows[11:]]),
        resaved(BURGLARY, order=lambda rows: [row for row in rows if row]),
        re.sub(
            r'(?m)^"([^"]*)"([^\r]*)',
            lambda m: '"' + (m[1] + m[2]).replace('"', '""') + '"',
            write_bytes(BURGLARY, ".csv")[0].decode("utf-8-sig"),
        ),
    ],
    ids=["English", "German", "title", "percent", "sorted", "no gaps", "unsplit"],
)
def test_a_trip_through_a_spreadsheet_changes_nothing(text):
    network, notes = read_text(text)
    assert (network.nodes, notes) == (BURGLARY.nodes, [])


def family(states):
    rows = [[0.1, 0.9], [0.2, 0.8], [0.3, 0.7]]
    return Network([Node("A", states, [], [0.5, 0.3, 0.2]), Node("B", ["y", "n"], ["A"], rows)])


def test_states_that_became_numbers_or_dates():
    network = family(["01", "2.50", "+3"])
    text = resaved(network, lambda cell: {"01": "1", "2.50": "2.5", "'+3": "+3"}.get(cell, cell))
    assert read_text(text) == (network, [])
    network = family(["1-2", "3-4", "many"])
    again, (note,) = read_text(
        resaved(network, lambda c: {"1-2": "02-Jan", "3-4": "04-Mar"}.get(c, c))
    )
    assert again == network
    assert "in their order, in: B" in str(note)


def test_a_name_may_hold_an_equals_sign():
    network = edits.rename_node(family(["x = 1", "x = 2", "=3"]), "A", "a = b")
    assert read_text(resaved(network)).network == network


def test_a_sum_column_a_remark_and_arithmetic_are_fine():
    text = edited(
        "tables.csv", '"P(A = n)"', '"P(A = n)",Sum', "0.2,0.8", "0.2,1-0.2,1\nFrom the 2019 survey"
    )
    assert chance_of_c(read_text(text).network) == approx(0.354)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"y","n",0.6', '"y","no",0.6', "Line 9: The table of “C” uses “no”"),
        ('"y","n",0.6', '"y","y",0.6', "Line 9: “C” has the row (A = y, B = y) twice"),
        ('"y","n",0.6,0.4\n', "", "no numbers for the row (A = y, B = n)"),
        ("0.6,0.4", "0.6,", "Line 9: “C = n” is empty"),
        ("0.6,0.4", "0.6,0.5", "Line 9: Row 2 (A = y, B = n) of “C” sums to 1.1"),
        ("0.6,0.4", "#REF!,0.4", "Line 9: Under “C = y”"),
        ('"P(B = y)","P(B = n)"', "B", "Line 5: The table of “A” is already whole"),
        ('"A","B"', '"A","Z"', "the parent “Z”"),
    ],
)
def test_a_mistake_is_named_with_its_line(old, new, cause):
    with pytest.raises(Error, match=re.escape(cause)):
        read_text(edited("tables.csv", old, new))
