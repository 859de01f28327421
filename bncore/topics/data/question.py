"""A count or a prediction from a small table of cases, as homework."""

from dataclasses import replace
from functools import partial

from bncore.errors import N_, Error
from bncore.learning import structure
from bncore.learning.cases import Cases
from bncore.model.network import Network
from bncore.toolkit.documents.document import Block, Document, Section, Sentence, Table
from bncore.toolkit.documents.i18n import _, language
from bncore.toolkit.documents.numbers import typed
from bncore.toolkit.marking.dice import Dice
from bncore.toolkit.marking.questions import (
    Question,
    Questions,
    check_size,
    conditions,
    led_by,
    probability,
)
from bncore.toolkit.marking.tasks import Exercise, find
from bncore.toolkit.workspace.scene import Scene
from bncore.topics.data import presets, slips, study, typed_table
from bncore.topics.data.arithmetic import Cell
from bncore.topics.data.state import EXAMPLES, OWN, DataScene, Plan
from bncore.topics.data.study import Study
from bncore.topics.data.views import prediction, solution, tables

_MOST_REPEATS = 2  # cases added to a row, to vary the counts


def _unsuited() -> Error:
    return Error(
        N_(
            "A question about cases needs a small typed table with no blanks, and naive Bayes or "
            "the open network's graph, learned afresh."
        )
    )


def _study(scene: Scene, part: DataScene) -> Study:
    """Only what a student can count by hand, and no better search could ever change."""
    if part.source in EXAMPLES:
        preset = presets.get(part.source, language.get())
        plan = part.plans.get(part.source, preset.plan)
        rows, plan = preset.rows, presets.translated(plan, part.source, language.get())
    else:
        rows, plan = part.typed if part.source == OWN else (), part.plans.get(OWN, Plan())
    if len(rows) < 2 or plan.structure not in ("naive-bayes", "given"):
        raise _unsuited()
    check_size(sum(map(len, rows)))
    network = scene.network if plan.structure == "given" else None
    return Study(study.source(typed_table.sheet(rows), ""), plan, network)


def _listing(cases: Cases) -> Table:
    counted = bool((cases.weights != 1).any())
    rows = [
        [cases.states[name][codes[row]] for name, codes in cases.codes.items()]
        + [typed(float(cases.weights[row]))] * counted
        for row in range(len(cases))
    ]
    return Table([*cases.codes, *[_("Count")] * counted], rows)


def _pose(opened: Study, asked: Cell | int, case: dict[str, str], dice: Dice | None) -> Exercise:
    """Asks for a table's cell, or for the target's state of this place, given the case."""
    cases, target = opened.cases(), str(opened.target)
    if dice:
        more = [dice.below(_MOST_REPEATS + 1) * (weight > 0) for weight in cases.weights.tolist()]
        cases = replace(cases, weights=cases.weights + more)
    fitted = structure.learn(cases, opened.recipe).fitted
    network = fitted.network

    def worked() -> Document:
        if isinstance(asked, Cell):
            working: list[Block] = [
                tables.formula(fitted, asked, False),
                tables.meaning(fitted, asked),
            ]
            return Document(_("Learning from cases"), [Section("", working)])
        entries = Section(_("Table entries"), prediction.entries(fitted, target, case, True))
        predicted = solution.predicted(fitted, target, case, True)
        return Document(_("Learning from cases"), [entries, predicted])

    if isinstance(asked, Cell):
        task = find(tables.question(network, asked), slips.cell_problem(fitted, asked))
    else:
        chance = probability({target: network[target].states[asked]}, conditions(case, {}))
        task = find(chance, slips.prediction_problem(fitted, target, case, asked))
    words = _("Learn this graph's tables from the cases, with a pseudocount of {count} in each.")
    states = "; ".join(f"{node.name}: {', '.join(node.states)}" for node in network)
    story = [
        Sentence(words.format(count=typed(opened.plan.pseudocount))),
        Sentence(_("The states are: {states}.").format(states=states)),
    ]
    return Exercise(story, [task], worked, [_listing(cases)], network)


def _predictions(opened: Study, network: Network) -> Questions:
    if (target := opened.target) is None:
        return {}
    chosen = study.first_case(opened, network) if opened.plan.case is None else opened.plan.case
    case = {n.name: chosen[n.name] for n in network if chosen.get(n.name) in n.states}
    case.pop(target, None)
    return {
        f"class {place}": Question(
            prediction.question(target, state, case), partial(_pose, opened, place, case)
        )
        for place, state in enumerate(network[target].states)
    }


def _cells(opened: Study, network: Network, picked: tuple[int, ...]) -> Questions:
    found = {}
    for number, node in enumerate(network):
        for row in range(len(node.table)):
            for place in range(len(node.states)):
                cell = Cell(node.name, row, place)
                question = Question(
                    tables.question(network, cell), partial(_pose, opened, cell, {})
                )
                found[f"{number} {row} {place}"] = question
    usual = next((number for number, node in enumerate(network) if node.parents), 0), 0, 0
    return led_by(" ".join(map(str, picked or usual)), found)


def questions(scene: Scene, part: DataScene) -> Questions:
    opened = _study(scene, part)
    cases = opened.cases()
    if cases.blanks or opened.recipe.prior.worth or set(cases.codes) != set(opened.names):
        raise _unsuited()
    if opened.network is not None:
        check_size(opened.network.cells, len(opened.network))
    network = structure.learn(cases, opened.recipe).fitted.network
    check_size(network.cells)
    cells, predictions = _cells(opened, network, part.cell or ()), _predictions(opened, network)
    return {**predictions, **cells} if part.stage == "predict" else {**cells, **predictions}
