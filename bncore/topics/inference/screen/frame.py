"""What every view has: the question's picture, its answer, and a place in its steps."""

import hashlib
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from bncore.inference.question import Question, ask
from bncore.inference.steps import Normalise
from bncore.toolkit.documents.document import Block, Mark, Sentence
from bncore.toolkit.documents.i18n import _
from bncore.toolkit.documents.notation import DIGITS, FULL_DIGITS, Notation
from bncore.toolkit.documents.slides import Slide
from bncore.toolkit.widgets import answers, beliefs, canvas, inputs, state
from bncore.toolkit.widgets.stepper import stepper
from bncore.topics.inference.screen import question as controls
from bncore.topics.inference.topic import INFERENCE
from bncore.topics.inference.views import common_steps
from bncore.topics.inference.views.graph import graph

_ANSWER_ROWS = 6
NO_STEP = Slide("", ())


@dataclass(frozen=True)
class Frame:
    """The places of the page. The style sheet lays the last three out."""

    tools: DeltaGenerator
    answer: DeltaGenerator
    main: DeltaGenerator
    side: DeltaGenerator


def frame(tools: DeltaGenerator) -> Frame:
    with st.container(key="inference-frame"):
        places = [st.container(key=f"inference-{name}") for name in ("answer", "main", "side")]
    return Frame(tools, *places)


def asked() -> Notation:
    """The scene's question. Raises Error if it asks about nothing, or about too much."""
    scene = state.scene()
    question = ask(
        beliefs.network_in_force(scene), scene.query, scene.evidence, prune=scene[INFERENCE].prune
    )
    return Notation(question, FULL_DIGITS if scene[INFERENCE].full_digits else DIGITS)


def digest(question: Question, *settings: object, order: Sequence[str] = ()) -> str:
    """Names one working. Unlike the cache's key it survives new numbers, and new names."""
    network = question.network
    place = {name: number for number, name in enumerate(network.names)}
    findings = sorted(
        (place[name], network[name].states.index(found) if isinstance(found, str) else -1)
        for name, found in question.evidence.items()
    )
    nodes = [[place[name] for name in names] for names in (question.targets, question.kept, order)]
    text = ascii((nodes, findings, settings))
    return hashlib.sha256(text.encode()).hexdigest()[:8]


def go_to(working: str, step: int) -> None:
    state.update(INFERENCE, step=step, step_of=working)


def step_in(working: str, count: int, *, start: int = 0, pause: float = 2.5) -> int:
    """The stepper. A step taken in another working, on any page, does not carry over."""

    def read() -> int:
        settings = state.part(INFERENCE)
        if not settings.step_of:
            return settings.step or start
        return settings.step if settings.step_of == working else start

    return stepper("inference", count, read, partial(go_to, working), pause=pause)


def heading(slide: Slide) -> Sentence:
    return Sentence(Mark(slide.title, "strong"))


def paged_answer(count: int, blocks: Callable[[range], Sequence[Block]]) -> None:
    """The answer box for some of `count` rows, above its pager if it needs one."""
    box = st.container() if count > _ANSWER_ROWS else nullcontext()
    rows = inputs.pager("inference-answer-page", count, _ANSWER_ROWS)
    with box:
        answers.answer(*blocks(rows))


def exact_answer(notation: Notation, last: Normalise) -> None:
    paged_answer(last.result.size, partial(common_steps.answer, notation, last))


def picture(notation: Notation, slide: Slide = NO_STEP) -> None:
    network = notation.question.network
    drawn = graph(network, notation, slide)
    canvas.picture(
        drawn.network,
        key="inference-picture",
        height=270,
        marks=drawn.marks,
        arc_marks=drawn.arcs,
        captions=drawn.captions,
        on_node=controls.choose_node,
    )
    controls.node_actions()
    if len(drawn.network) < len(network):
        words = _("Part of the network: {shown} of {count:,} nodes.")
        st.caption(words.format(shown=len(drawn.network), count=len(network)))
