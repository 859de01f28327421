import pytest

from bncore import Error, example
from bncore.toolkit.widgets.panel import cells_from
from bncore.topics.network.drafts import Draft, normalised, read_row, type_in
from bncore.topics.network.pasting import placed

BURGLARY = example("burglary")
ALARM, GRADE = BURGLARY["Alarm"], example("student")["Grade"]


def test_one_number_is_enough_in_a_two_state_row():
    assert type_in(ALARM, Draft(), {(1, 1): "30%"})[0] == {1: [0.7, 0.3]}


def test_two_numbers_that_disagree_are_both_kept_as_a_draft():
    _, draft = type_in(ALARM, Draft(), {(0, 0): "0.3"})
    done, draft = type_in(ALARM, draft, {(0, 1): "0.6"})
    assert (done, draft.rows) == ({}, {0: {0: "0.3", 1: "0.6"}})
    assert normalised(ALARM, draft, [0]) == {0: [1 / 3, 2 / 3]}


def test_retyping_the_same_cell_refills_its_partner():
    _, draft = type_in(ALARM, Draft(), {(0, 0): "0.3"})
    _, draft = type_in(ALARM, draft, {(0, 0): "1.5"})
    assert draft.rows
    done, draft = type_in(ALARM, draft, {(0, 0): "0.5"})
    assert (done, draft.rows) == ({0: [0.5, 0.5]}, {})


def test_a_row_is_a_draft_until_it_sums_to_one():
    done, draft = type_in(GRADE, Draft(), {(0, 0): "1/2"})
    assert not done
    assert float(read_row(GRADE.table[0], draft.rows[0]).total) == 1.2
    done, draft = type_in(GRADE, draft, {(0, 2): "0,1"})
    assert (done, draft.rows) == ({0: [0.5, 0.4, 0.1]}, {})


def test_a_blank_takes_what_is_left():
    assert type_in(GRADE, Draft(), {(0, 0): "0.5", (0, 1): ""})[0] == {0: [0.5, 0.2, 0.3]}


def test_text_that_is_no_number_stays_with_its_cause():
    done, draft = type_in(ALARM, Draft(), {(0, 0): "abc"})
    assert not done
    assert "not a number" in str(read_row(ALARM.table[0], draft.rows[0]).faults[0])
    assert normalised(ALARM, draft, [0]) == {}


@pytest.mark.parametrize(
    "text",
    [
        "0.1\t0.9\n0.2\t0.8\n0.3\t0.7\n0.4\t0.6\n",
        "0,1\r\n0,2\r\n0,3\r\n0,4\r\n",
        "10%\t90%\t\n20%\t80%\t\n30%\t70%\t\n40%\t60%\t\n\t\t\n",
        "FALSE\tTRUE\n.9\t.1\n.8\t.2\n.7\t.3\n.6\t.4",
        "Burglary\tEarthquake\ttrue\tfalse\nfalse\tfalse\t.4\t.6\nTRUE\tFALSE\t.2\t.8\n"
        "true\ttrue\t.1\t.9\nfalse\ttrue\t.3\t.7\n",
        "Earthquake\tBurglary\ttrue\tfalse\ntrue\ttrue\t.1\t.9\ntrue\tfalse\t.3\t.7\n"
        "false\ttrue\t.2\t.8\nfalse\tfalse\t.4\t.6\n",
    ],
)
def test_a_pasted_block_as_spreadsheets_give_it(text):
    done, draft = type_in(ALARM, Draft(), placed(BURGLARY, ALARM, cells_from(0, 0, text)))
    assert done == {0: [0.1, 0.9], 1: [0.2, 0.8], 2: [0.3, 0.7], 3: [0.4, 0.6]}
    assert not draft.rows


def test_a_block_that_does_not_fit_is_refused_whole():
    with pytest.raises(Error, match=r"2 × 2 .* room for 1 × 2"):
        placed(BURGLARY, ALARM, cells_from(3, 0, "0.1\t0.9\n0.2\t0.8"))
