"""Exercises on a trellis: the forward pass, then Viterbi, then smoothing."""

from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal

from bncore.errors import N_, Message
from bncore.toolkit.documents.document import Mark, Sentence, fill
from bncore.toolkit.documents.i18n import _, say
from bncore.toolkit.marking.dice import Dice
from bncore.toolkit.marking.exercises import ExerciseKind
from bncore.toolkit.marking.tasks import Exercise, NumberTask
from bncore.topics.hmm import slips
from bncore.topics.hmm.model import Model, Rows
from bncore.topics.hmm.observations import Codes
from bncore.topics.hmm.passes import Pass, work_out
from bncore.topics.hmm.views import tables
from bncore.topics.hmm.views.notation import at, letter
from bncore.topics.hmm.views.solution import observed, solution

# A change to these stories, or to the draws below, changes the exercises behind stored links.
_STORIES = (  # the words, three states of which the lower levels use two, and two symbols
    (
        N_("A machine's condition changes from day to day. You see only the part that it makes."),
        (N_("sound"), N_("worn"), N_("broken")),
        (N_("good"), N_("faulty")),
    ),
    (
        N_("A fox moves from place to place each night. A microphone may or may not pick it up."),
        (N_("wood"), N_("field"), N_("barn")),
        (N_("heard"), N_("silent")),
    ),
    (
        N_("A radio link's quality changes each second. You see only what becomes of a packet."),
        (N_("clear"), N_("noisy"), N_("jammed")),
        (N_("arrives"), N_("lost")),
    ),
)
# For each level: the states, the steps, and the cells that are asked for, as a pass and a time.
_LEVELS: tuple[tuple[int, int, tuple[tuple[Pass, int], ...]], ...] = (
    (2, 2, (("forward", 0), ("forward", 1), ("smoothed", 1))),
    (2, 3, (("forward", 2), ("viterbi", 1), ("viterbi", 2))),
    (3, 3, (("forward", 1), ("backward", 1), ("smoothed", 1), ("viterbi", 2))),
)
_QUESTIONS: dict[Pass, str] = {
    "forward": N_(
        "Find {cell}: the chance of the observations up to step {step}, and the state {state} "
        "there."
    ),
    "backward": N_(
        "Find {cell}: the chance of the observations after step {step}, given the state {state} "
        "there."
    ),
    "smoothed": N_(
        "Find {cell}: the chance of the state {state} at step {step}, given all the observations."
    ),
    "viterbi": N_(
        "Find {cell}: the chance of the best path to the state {state} at step {step}, together "
        "with the observations up to there."
    ),
}
_APART = Decimal("0.03")  # a slip's number is this far from the answer, as a share of it


@dataclass(frozen=True)
class HmmExercise:
    story: Message
    model: Model
    seen: Codes
    asked: tuple[tuple[Pass, int, int], ...]  # a pass, a time and a state


def _rows(dice: Dice, count: int, width: int) -> Rows:
    """In tenths, none of them 0."""

    def row() -> tuple[float, ...]:
        cuts = [0, *sorted(dice.some(range(1, 10), width - 1)), 10]
        return tuple((cuts[n + 1] - cuts[n]) / 10 for n in range(width))

    return tuple(row() for _row in range(count))


def make(dice: Dice, level: int, translate: Callable[[str], str]) -> HmmExercise | None:
    (story, states, symbols), (count, steps, cells) = dice.pick(_STORIES), _LEVELS[level - 1]
    names = tuple(map(translate, states[:count])), tuple(map(translate, symbols))
    model = Model(*names, _rows(dice, 1, count), _rows(dice, count, count), _rows(dice, count, 2))
    seen = tuple(dice.below(2) for _step in range(steps))
    asked = tuple((kind, time, dice.below(count)) for kind, time in cells)
    symmetric = model.transition == tuple(zip(*model.transition, strict=True))
    alike = any(len(set(rows)) < count for rows in (model.transition, model.emission))
    if symmetric or alike or len(set(seen)) == 1 or len(set(model.start[0])) == 1:
        return None
    passes = work_out(model, seen)
    kind, time, state = asked[-1]
    problem = slips.problem(passes, kind, False, (time, state))
    close = any(abs(m.value - problem.value) < _APART * problem.value for m in problem.mistakes[:1])
    return None if close else HmmExercise(Message(story), model, seen, asked)


def pose(exercise: HmmExercise) -> Exercise:
    model, passes, tasks = exercise.model, work_out(exercise.model, exercise.seen), []
    for kind, time, state in exercise.asked:
        cell = Mark(at(passes, letter(kind, scaled=False), time, state), "asked")
        prompt = fill(_(_QUESTIONS[kind]), cell=cell, step=str(time + 1), state=model.states[state])
        problem = slips.problem(passes, kind, False, (time, state))
        tasks.append(NumberTask(prompt, problem.value, problem))
    kinds = {kind for kind, _time, _state in exercise.asked}
    kinds |= {"backward"} if "smoothed" in kinds else set()
    return Exercise(
        [Sentence(say(exercise.story))],
        tasks,
        lambda: solution(passes, [kind for kind in _QUESTIONS if kind in kinds], scaled=False),
        [*tables.givens(model), observed(model, exercise.seen)],
    )


KIND = ExerciseKind("hmm", N_("Hidden Markov model"), make, pose)
