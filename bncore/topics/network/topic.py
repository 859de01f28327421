"""What the shell needs to know of this topic."""

from bncore import examples
from bncore.errors import N_, Message, some
from bncore.toolkit import stories
from bncore.toolkit.workspace.scene import Scene
from bncore.toolkit.workspace.topic import CORE, Topic
from bncore.toolkit.workspace.translated import example_language
from bncore.topics.network.state import NetworkState, follow, unfinished
from bncore.topics.network.views.guide import guide


def _own_work(scene: Scene) -> str | None:
    network = scene.network
    language = example_language(scene)
    untouched = language and network == examples.get(scene.example, language).network
    if scene[NETWORK] == NetworkState() and (untouched or not network.nodes):
        return None
    return stories.title(scene) or ", ".join(network.names[:4])


def _unused(scene: Scene) -> Message | None:
    if not (names := unfinished(scene[NETWORK])):
        return None
    return Message(N_("This does not use the unfinished rows of {names}."), names=some(names, 3))


NETWORK: Topic[NetworkState] = Topic(
    "network",
    N_("Network"),
    CORE,
    NetworkState,
    guide,
    stylesheet="style.css",
    view_fields=("structure",),
    shows_network=lambda _part: True,
    follow=follow,
    restart=lambda _part, _scene: NetworkState(),
    linked=lambda _part: NetworkState(),
    own_work=_own_work,
    unused=_unused,
    stored_as="unfinished",
)
