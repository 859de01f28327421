"""What the shell needs to know of this topic."""

from dataclasses import replace

from bncore.errors import N_
from bncore.toolkit.documents.document import Block, Sentence
from bncore.toolkit.documents.i18n import _
from bncore.toolkit.workspace.changes import NetworkChange
from bncore.toolkit.workspace.scene import Scene
from bncore.toolkit.workspace.topic import LEARN, Topic
from bncore.topics.independence.exercises import KIND
from bncore.topics.independence.state import IndependenceScene


def _help(_scene: Scene) -> list[Block]:
    return [Sentence(_("Click a node to observe it, and see paths open and close."))]


def _follow(part: IndependenceScene, change: NetworkChange) -> IndependenceScene:
    x, y, centre = (change.node(name) or "" for name in (part.x, part.y, part.centre))
    # A node stays observed when its state goes, since the verdict does not depend on the state.
    first = {name: change.new[name].states[0] for name in change.names(part.given)}
    return replace(part, x=x, y=y, centre=centre, given=first | change.assignment(part.given))


INDEPENDENCE = Topic(
    "independence",
    N_("Independence"),
    LEARN,
    IndependenceScene,
    _help,
    "style.css",
    (KIND,),
    view_fields=("view", "path", "centre"),
    shows_network=lambda part: part.view != "structures",
    follow=_follow,
)
