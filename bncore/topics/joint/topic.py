"""What the shell needs to know of this topic."""

from contextlib import suppress
from dataclasses import replace

from bncore.errors import N_, Error
from bncore.toolkit.documents.document import Block, Sentence
from bncore.toolkit.documents.i18n import _
from bncore.toolkit.workspace.changes import NetworkChange
from bncore.toolkit.workspace.scene import Scene
from bncore.toolkit.workspace.topic import LEARN, Topic
from bncore.topics.joint import events, phrasing
from bncore.topics.joint.state import JointScene


def _help(_scene: Scene) -> list[Block]:
    return [Sentence(_("Ask for any event or conditional, and see the cells that count."))]


def _follow(part: JointScene, change: NetworkChange) -> JointScene:
    if part.source != "network":
        return part
    summed = change.names(name for name, state in part.fates.items() if not state)
    part = replace(part, fates=change.assignment(part.fates) | dict.fromkeys(summed, ""))
    names = change.names(old.name for old in part.typed_for)
    renamed = change.nodes or change.states
    if renamed and part.question is not None and len(names) == len(part.typed_for):
        variables = tuple(change.new[name].variable for name in names)
        with suppress(Error):  # a question with a mistake stays as it was typed
            question = phrasing.question(events.parse(part.question, part.typed_for), variables)
            return replace(part, question=question, typed_for=variables)
    return part


def _own_work(scene: Scene) -> str | None:
    part = scene[JOINT]
    if part.source != "own" or not part.own:
        return None
    return ", ".join(variable.name for variable in part.own.variables[:4]) or _("Dentist")


JOINT: Topic[JointScene] = Topic(
    "joint",
    N_("Joint table"),
    LEARN,
    JointScene,
    _help,
    "style.css",
    view_fields=("task",),
    shows_network=lambda part: part.source == "network",
    follow=_follow,
    linked=lambda part: part if part.source == "own" else replace(part, own=None),
    own_work=_own_work,
)
