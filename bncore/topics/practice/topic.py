"""What the shell needs to know of this topic."""

from bncore.errors import N_
from bncore.toolkit.documents.document import Block, Sentence
from bncore.toolkit.documents.i18n import _
from bncore.toolkit.marking.exercises import named
from bncore.toolkit.workspace.scene import Scene
from bncore.toolkit.workspace.topic import CLASS, Topic
from bncore.topics.practice.state import PracticeScene


def _help(_scene: Scene) -> list[Block]:
    return [Sentence(_("Type an answer and press Check. A wrong one is traced to its slip."))]


def _check(scene: Scene) -> None:
    part = scene[PRACTICE]
    for name in (part.kind, *part.attempts):
        named(scene.exercises, name)


PRACTICE: Topic[PracticeScene] = Topic(
    "practice",
    N_("Practice"),
    CLASS,
    PracticeScene,
    _help,
    "style.css",
    check=_check,
)
