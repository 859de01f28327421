"""A cell of the trellis, or what the trellis concludes, as homework."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bncore.errors import N_, Error
from bncore.toolkit.documents.document import Inline, Mark
from bncore.toolkit.documents.i18n import _
from bncore.toolkit.marking import variation
from bncore.toolkit.marking.dice import Dice
from bncore.toolkit.marking.quantity import Quantity
from bncore.toolkit.marking.questions import Question, Questions, check_size, led_by
from bncore.toolkit.marking.tasks import Exercise, find
from bncore.toolkit.workspace.scene import Scene
from bncore.topics.hmm import slips
from bncore.topics.hmm.model import TABLES, Model
from bncore.topics.hmm.passes import PASSES, Pass, Passes, work_out
from bncore.topics.hmm.state import HmmScene
from bncore.topics.hmm.views import tables, working
from bncore.topics.hmm.views.notation import at, letter
from bncore.topics.hmm.views.solution import observed, solution


def _varied(dice: Dice | None, model: Model) -> Model:
    start, transition, emission = (
        tuple(variation.row(dice, row) for row in model.table(name)) for name in TABLES
    )
    return replace(model, start=start, transition=transition, emission=emission)


def _pose(
    part: HmmScene,
    kind: Pass,
    asked: Inline,
    problem: Callable[[Passes], Quantity],
    dice: Dice | None,
) -> Exercise:
    model = _varied(dice, part.work.model)
    passes = work_out(model, part.seen)
    kinds = ["forward", "backward", kind] if kind == "smoothed" else [kind]
    return Exercise(
        [working.meaning(kind, scaled=part.scaled)],
        [find(Mark(asked, "asked"), problem(passes))],
        partial(solution, passes, [one for one in PASSES if one in kinds], scaled=part.scaled),
        [*tables.givens(model), observed(model, part.seen)],
    )


def questions(_scene: Scene, part: HmmScene) -> Questions:
    """In the pass on screen; the other views ask about the forward pass."""
    model, kind = part.work.model, next((one for one in PASSES if one == part.view), PASSES[0])
    count = len(model.states)
    check_size(count * (1 + count + len(model.symbols) + len(part.seen)))
    passes, found = work_out(model, part.seen), {}
    if passes.obstacle:
        raise Error(N_("These observations cannot all happen. Change them, or the tables."))

    def add(key: str, asked: Inline, problem: Callable[[Passes], Quantity]) -> None:
        found[key] = Question(asked, partial(_pose, part, kind, asked, problem))

    if passes.observed and kind != "smoothed":
        best = kind == "viterbi"
        whole = _("P(O), the chance of the observations")
        words = _("the chance of the best path together with the observations") if best else whole
        add("whole", words, partial(slips.overall, best_path=best))
    for time in range(len(passes)):
        for state in range(count):
            asked = at(passes, letter(kind, scaled=part.scaled), time, state)
            problem = partial(slips.problem, kind=kind, scaled=part.scaled, cell=(time, state))
            add(f"{time} {state}", asked, problem)
    return led_by(" ".join(map(str, part.cell or ())), found)
