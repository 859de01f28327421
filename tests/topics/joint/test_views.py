import pytest

from bncore import examples
from bncore.toolkit.documents.export import export
from bncore.topics.joint import events, joint
from bncore.topics.joint.views import tables, working


@pytest.mark.parametrize("form", ["markdown", "latex", "html"])
def test_the_worked_solution(form):
    table = joint.of_network(examples.get("dentist").network)
    query = events.parse("Cavity | toothache", table.variables)
    text = export(working.solution(table, query, joint.answer(table, query), False), form)
    assert all(number in text for number in ["0.576", "0.12", "0.08", "0.6", "0.4"])
    assert "<button" not in text


@pytest.mark.parametrize(("name", "language"), [("dentist", "zh"), ("student", "en")])
def test_the_question_of_a_cell_picks_that_cell_alone(name, language):
    table = joint.of_network(examples.get(name, language).network)
    for place in range(len(table.cells)):
        query = events.parse(tables.cell_question(table.variables, place), table.variables)
        (case,) = joint.answer(table, query)
        assert [outcome.cells for outcome in case.outcomes] == [(place,)]
