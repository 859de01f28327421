"""“Check my answer”, for whatever problem a page has open."""

from collections.abc import Callable, Hashable, Sequence

import streamlit as st

from bncore.errors import N_, Error
from bncore.inference.question import Question
from bncore.model.factor import row_of
from bncore.toolkit.documents import escape
from bncore.toolkit.documents.document import Inline, Mark, Sentence, fill
from bncore.toolkit.documents.i18n import _
from bncore.toolkit.documents.notation import Notation
from bncore.toolkit.marking.calculation import read
from bncore.toolkit.marking.marking import Marking, mark
from bncore.toolkit.marking.problems import BeliefProblem, Problem, Query, from_puzzle, usual_state
from bncore.toolkit.marking.reply import reply
from bncore.toolkit.widgets import state, widgets, work
from bncore.topics.bayes.rule import Puzzle
from bncore.topics.bayes.views import working
from bncore.topics.robot.views.moment import Moment

_HEAVY_CELLS = 100  # numbers in a problem; homework does not wait behind large jobs
_WAYS_ON = {
    "bayes": N_("Compare your products, and then their total, with the working on this page."),
    "inference": N_(
        "Compare your working with the steps on this page. Or, under “Elimination”, turn on "
        "“Do it yourself” to have each factor checked."
    ),
    "robot": N_("Check your belief after an earlier step, to find the first one that differs."),
}


def answer_box(key: str, label: str, text: str, write: Callable[[str], object]) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        widgets.bound(st.text_input, key, text, write)(
            label,
            placeholder=_("Such as 0.25, 25%, 1/4 or 0.1/(0.1+0.3)"),
            label_visibility="collapsed",
            autocomplete="off",
        )
        st.button(_("Check"), key=f"{key}-check")  # leaving the box is what sends its text


def _chosen(label: str, key: str, subject: Hashable, options: Sequence[str], default: int) -> int:
    """Which of the options the answer is for. A choice lasts while the subject does."""
    scratch = state.visit().scratch
    known, choice = scratch.get(key, (None, None))
    place = options.index(choice) if known == subject and choice in options else default
    box = widgets.bound(
        st.selectbox, key, options[place], lambda new: scratch.update({key: (subject, new)})
    )
    box(escape.markdown(label), options)
    return place


def marked(
    key: str, subject: Hashable, problem: Callable[[], Problem], text: str, cells: int = 0
) -> Marking:
    """The latest marking is kept, so that other clicks replay nothing."""
    scratch = state.visit().scratch
    if scratch.get(key, (None,))[0] != (subject, text):
        typed = read(text)
        with work.heavy(cells > _HEAVY_CELLS):
            scratch[key] = (subject, text), mark(problem(), typed)
    marking: Marking = scratch[key][1]
    return marking


def _form(
    page: str, asked: Inline, subject: Hashable, problem: Callable[[], Problem], cells: int
) -> None:
    visit, key = state.visit(), f"check-{page}-text"
    widgets.show(Sentence(fill(_("What did you get for {question}?"), question=asked)))
    text = visit.scratch.get(key, "")
    answer_box(key, _("Your answer"), text, lambda new: visit.scratch.update({key: new}))
    if not text.strip():
        st.caption(_("If it differs, the common slips are replayed to find one that gives it."))
        return
    try:
        marking = marked(f"check-{page}-marking", subject, problem, text, cells)
    except Error as refusal:
        widgets.alert("warning", refusal)
    else:
        widgets.show(*reply(marking, numbers=not visit.concealed, way_on=_(_WAYS_ON[page])))


def _menu(page: str, contents: Callable[[], None], disabled: bool = False) -> None:
    menu = st.popover(
        _("Check my answer"),
        icon=":material/fact_check:",
        key=f"check-{page}",
        on_change="rerun",
        disabled=disabled,
    )
    if menu.open and not disabled:
        with menu, st.container(key="checking", gap="xsmall"):
            contents()


def for_puzzle(puzzle: Puzzle, asked: int) -> None:
    def contents() -> None:
        names = puzzle.hypotheses
        row = _chosen(_("Hypothesis"), "check-hypothesis", (names, asked), names, asked)
        _form(
            "bayes",
            working.question(puzzle, row),
            (puzzle, row),
            lambda: from_puzzle(puzzle, row),
            len(names) ** 2,
        )

    _menu("bayes", contents)


def for_question(question: Question, *, disabled: bool = False) -> None:
    network, targets = question.network, question.targets

    def contents() -> None:
        variables, cell = [network[name].variable for name in targets], {}
        with st.container(horizontal=True):
            for place, one in enumerate(variables):
                chosen = _chosen(
                    one.name, f"check-state-{place}", one, one.states, usual_state(one.states)
                )
                cell[one.name] = one.states[chosen]
        row = row_of(variables, cell)
        subject = network.model_digest, targets, ascii(question.evidence), row
        asked = Notation(question).posterior(cell)
        _form(
            "inference",
            asked,
            subject,
            lambda: Query(network, targets, question.evidence, row),
            network.cells,
        )

    _menu("inference", contents, disabled)


def for_robot(moment: Moment) -> None:
    """The answer is for the step on screen or, before the first step, for the last."""
    run = moment.run

    def contents() -> None:
        numbers = [str(number) for number in range(len(run.steps) + 1)]
        labels = [run.world.label(cell) for cell in range(run.world.size)]
        with st.container(horizontal=True):
            subject, usual = (run.actions, moment.step), moment.step or len(run.steps)
            steps = _chosen(_("After step"), "check-step", subject, numbers, usual)
            # The most likely cell is a part of the answer.
            usual = 0 if state.visit().concealed else Moment(run, steps, moment.picked).cell
            cell = _chosen(_("Cell"), "check-cell", moment.picked, labels, usual)
        words = _("the belief in cell {cell} after step {number}")
        asked = fill(words, cell=Mark(labels[cell], "asked"), number=str(steps))
        given = run.world, run.actions[:steps], cell, run.actions[steps : len(run.steps)]
        _form("robot", asked, given, lambda: BeliefProblem(*given), run.world.size * len(run.steps))

    _menu("robot", contents)
