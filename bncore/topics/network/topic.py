"""What the shell needs to know of this topic."""

from bncore.errors import N_
from bncore.toolkit import stories
from bncore.toolkit.documents.document import Block, Sentence
from bncore.toolkit.documents.i18n import _
from bncore.toolkit.workspace.changes import NetworkChange
from bncore.toolkit.workspace.scene import Scene
from bncore.toolkit.workspace.topic import CORE, Topic
from bncore.toolkit.workspace.translated import example_language
from bncore.topics.network import state
from bncore.topics.network.state import NetworkState


def _help(_scene: Scene) -> list[Block]:
    return [Sentence(_("Draw a network, fill in its tables and click a state to observe it."))]


def _follow(part: NetworkState, change: NetworkChange) -> NetworkState:
    for name, states in change.states.items():
        for old, new in states.items():
            part = state.renamed_state(part, name, old, new)
    for old, new in change.nodes.items():
        part = state.renamed_node(part, old, new)
    return state.pruned(part, change.new)


def _own_work(scene: Scene) -> str | None:
    network = scene.network
    if scene[NETWORK] == NetworkState() and (example_language(scene) or not network.nodes):
        return None
    return stories.title(scene) or ", ".join(network.names[:4])


NETWORK: Topic[NetworkState] = Topic(
    "network",
    N_("Network"),
    CORE,
    NetworkState,
    _help,
    shows_network=lambda _part: True,
    follow=_follow,
    restart=lambda _part, _scene: NetworkState(),
    linked=lambda _part: NetworkState(),
    own_work=_own_work,
    stored_as="unfinished",
)
