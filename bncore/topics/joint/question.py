"""The page's question as homework."""

from dataclasses import replace
from functools import partial

from bncore.errors import N_, Error
from bncore.model.numbers import rational
from bncore.toolkit.documents.i18n import language
from bncore.toolkit.marking import variation
from bncore.toolkit.marking.dice import Dice
from bncore.toolkit.marking.in_force import acted_on
from bncore.toolkit.marking.questions import Question, Questions
from bncore.toolkit.marking.tasks import Exercise, find
from bncore.toolkit.workspace.scene import Scene
from bncore.topics.joint import edits, following, joint
from bncore.topics.joint.joint import Joint
from bncore.topics.joint.problem import problem
from bncore.topics.joint.propositions import Query
from bncore.topics.joint.state import JointScene
from bncore.topics.joint.views import tables, working

_CHOICES = 64


def _table(scene: Scene, part: JointScene) -> Joint:
    dentist = joint.dentist(language.get())
    if part.source == "network":
        joint.check_size([node.variable for node in scene.network if node.kind != "utility"])
        network = acted_on(scene.network, scene.interventions, scene.evidence)
        return joint.of_network(network, [*scene.interventions.items()])
    return (
        edits.restored(part.own, dentist.variables)
        if part.source == "own" and part.own
        else dentist
    )


def _varied(dice: Dice | None, table: Joint) -> Joint:
    if dice is None:
        return table
    cells = tuple(map(float, table.cells))
    if table.counted:
        cells = tuple(variation.count(dice, cell) for cell in cells)
    else:
        cells = variation.row(dice, cells)
    return replace(table, cells=tuple(map(rational, cells)))


def _pose(given: Joint, query: Query, dice: Dice | None) -> Exercise:
    table, sides = _varied(dice, given), (query.asked, query.given)
    return Exercise(
        tables.meaning(table),
        [find(working.chance(table, *sides), problem(table, *sides))],
        lambda: working.solution(table, query, joint.answer(table, query), exact=False),
        [tables.grid(table, (), tables.cell_texts(table, exact=False), editable=False)],
    )


def questions(scene: Scene, part: JointScene) -> Questions:
    """One for each number of the answer."""
    table = _table(scene, part)
    if part.source == "own" and edits.is_draft(table):
        raise Error(N_("The cells do not sum to 1. Correct them, or press “Normalise”."))
    cases = joint.answer(table, following.query_for(part, table))
    queries = [
        Query(outcome.parts, case.condition.parts)
        for case in cases
        if case.condition.total
        for outcome in case.outcomes
    ]
    return {
        str(place): Question(
            working.chance(table, query.asked, query.given), partial(_pose, table, query)
        )
        for place, query in enumerate(queries[:_CHOICES])
    }
