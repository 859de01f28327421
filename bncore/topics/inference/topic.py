"""What the shell needs to know of this topic."""

from dataclasses import replace
from typing import Any

from bncore import examples
from bncore.errors import N_
from bncore.toolkit.decisions.exercises import KIND as DECISION
from bncore.toolkit.documents.document import Block, Sentence
from bncore.toolkit.documents.i18n import _
from bncore.toolkit.workspace.changes import NetworkChange
from bncore.toolkit.workspace.scene import Scene
from bncore.toolkit.workspace.topic import CORE, Topic
from bncore.toolkit.workspace.translated import example_language
from bncore.topics.inference.exercises import KIND
from bncore.topics.inference.state import InferenceScene


def _help(_scene: Scene) -> list[Block]:
    return [Sentence(_("Choose what to ask and what is observed, then step through the working."))]


def _follow(part: InferenceScene, change: NetworkChange) -> InferenceScene:
    return replace(part, order=change.names(part.order))


def _restart(part: InferenceScene, scene: Scene) -> InferenceScene:
    language = example_language(scene)
    order = examples.get(scene.example, language).order if language else ()
    return InferenceScene(method=part.method, order=order, by_hand=part.by_hand)


def _upgrade(data: dict[str, Any]) -> None:
    """Version 1 kept “Do it yourself” with Practice."""
    practice, inference = data.get("practice"), data.get("inference", {})
    if isinstance(practice, dict) and "by_hand" in practice and isinstance(inference, dict):
        by_hand = practice.pop("by_hand")
        if "network" in data:
            data["inference"] = inference | {"by_hand": by_hand}


INFERENCE = Topic(
    "inference",
    N_("Inference"),
    CORE,
    InferenceScene,
    _help,
    "style.css",
    (KIND, DECISION),
    view_fields=(
        "step",
        "step_of",
        "method",
        "compare",
        "full_digits",
        "many",
        "by_hand",
        "deciding",
    ),
    shows_network=lambda _part: True,
    follow=_follow,
    restart=_restart,
    upgrade=_upgrade,
)
