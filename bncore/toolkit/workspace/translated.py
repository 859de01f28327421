"""A built-in example follows the visitor's language until it is edited."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from bncore import examples
from bncore.errors import Error
from bncore.model.network import Node
from bncore.toolkit.workspace.scene import Scene, rename_node, rename_state
from bncore.topics.independence.state import IndependenceScene
from bncore.topics.joint import events, phrasing
from bncore.topics.joint.state import JointScene

LANGUAGES = ("en", "zh")
Twins = Mapping[str, tuple[Node, Node]]  # by its old name, a node in the old and the new language


def _unplaced(node: Node) -> tuple[object, ...]:
    return node.model_digest, node.label, node.description


def example_language(scene: Scene) -> str | None:
    """The language of the open example, if nothing but its positions has been changed."""
    if scene.example not in examples.NAMES:
        return None
    network = scene.network
    for language in LANGUAGES:
        example = examples.get(scene.example, language).network
        about = example.name, example.description, len(example)
        if about == (network.name, network.description, len(network)) and all(
            _unplaced(ours) == _unplaced(theirs)
            for ours, theirs in zip(network, example, strict=True)
        ):
            return language
    return None


def _findings(findings: Mapping[str, str], twins: Twins) -> dict[str, str]:
    found = {}
    for name, state in findings.items():
        if name in twins:
            old, new = twins[name]
            found[new.name] = dict(zip(old.states, new.states, strict=True)).get(state, state)
    return found


def _independence(part: IndependenceScene, twins: Twins) -> IndependenceScene:
    x, y, centre = (twins[n][1].name if n in twins else n for n in (part.x, part.y, part.centre))
    return replace(part, x=x, y=y, centre=centre, given=_findings(part.given, twins))


def _joint(part: JointScene, twins: Twins) -> JointScene:
    if part.source != "network":
        return part
    part = replace(part, fates=_findings(part.fates, twins))
    if part.question is not None and all(old.name in twins for old in part.typed_for):
        variables = tuple(twins[old.name][1].variable for old in part.typed_for)
        with suppress(Error):  # a question with a mistake stays as it was typed
            question = phrasing.question(events.parse(part.question, part.typed_for), variables)
            return replace(part, question=question, typed_for=variables)
    return part


def translated(scene: Scene, language: str) -> Scene:
    """The scene with an unchanged example, and every mention of it, in another language."""
    if example_language(scene) in (None, language):
        return scene
    pairs = zip(scene.network, examples.get(scene.example, language).network, strict=True)
    twins, renamed = {old.name: (old, new) for old, new in pairs}, scene
    for old, new in twins.values():
        for old_state, state in zip(old.states, new.states, strict=True):
            renamed = rename_state(renamed, old.name, old_state, state)
        renamed = rename_node(renamed, old.name, new.name)
    return replace(
        renamed,
        independence=_independence(scene.independence, twins),
        joint=_joint(scene.joint, twins),
    )
