"""The page's question of independence as homework. It has no numbers to vary."""

from functools import partial

from bncore.errors import N_, Error, Message
from bncore.inference.independence import d_separated
from bncore.model.network import Network
from bncore.toolkit.documents.i18n import language
from bncore.toolkit.marking.dice import Dice
from bncore.toolkit.marking.questions import Question, Questions, check_size
from bncore.toolkit.marking.tasks import Exercise
from bncore.toolkit.workspace.scene import Scene
from bncore.topics.independence.exercises import Claim, IndependenceExercise, pose
from bncore.topics.independence.state import (
    STRUCTURES,
    IndependenceScene,
    Structure,
    question,
    structure_network,
)

_STORY = Message(N_("This is the graph of a Bayesian network."))


def _pose(network: Network, x: str, y: str, given: tuple[str, ...], _dice: Dice | None) -> Exercise:
    claim = Claim(x, y, given, d_separated(network, x, y, given))
    return pose(IndependenceExercise(_STORY, network, (claim,)))


def _question(network: Network, x: str, y: str, given: tuple[str, ...]) -> Question:
    label = f"{x} ⫫ {y} | {', '.join(given)}?" if given else f"{x} ⫫ {y}?"
    return Question(label, partial(_pose, network, x, y, given), varies=False)


def _structure(name: str, structure: Structure) -> Question:
    network = structure_network(name, structure, language.get())
    x, middle, y = (network.names[place] for place in STRUCTURES[name])
    return _question(network, x, y, () if structure.middle is None else (middle,))


def questions(scene: Scene, part: IndependenceScene) -> Questions:
    if part.view == "structures":
        return {
            name: _structure(name, part.structures.get(name, Structure())) for name in STRUCTURES
        }
    check_size(0, len(scene.network))
    if len(scene.network) < 2:
        raise Error(N_("This needs two nodes or more. Add them on the Network page."))
    x, y, given = question(part, scene.network)
    return {"paths": _question(scene.network, x, y, tuple(given))}
