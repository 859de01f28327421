"""The scene: everything that a visitor has open, as one immutable value.

Links and autosave store it, so a page's part holds plain data only and every field has a default.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from bncore import examples
from bncore.inference.evidence import Finding, checked
from bncore.model import edits
from bncore.model.network import Network
from bncore.topics.bayes.state import BayesScene
from bncore.topics.independence.state import IndependenceScene
from bncore.topics.inference.state import InferenceScene
from bncore.topics.joint.state import JointScene
from bncore.topics.practice.state import PracticeScene
from bncore.topics.robot.state import RobotScene


@dataclass(frozen=True)
class Scene:
    network: Network = field(default_factory=Network)
    example: str = ""  # the example that the network began as
    evidence: Mapping[str, Finding] = field(default_factory=dict)
    query: tuple[str, ...] = ()
    selected: str | None = None  # the node whose table is open
    explain: bool = False  # mark the most probable explanation
    exact: bool = False  # show fractions
    inference: InferenceScene = field(default_factory=InferenceScene)
    robot: RobotScene = field(default_factory=RobotScene)
    bayes: BayesScene = field(default_factory=BayesScene)
    joint: JointScene = field(default_factory=JointScene)
    independence: IndependenceScene = field(default_factory=IndependenceScene)
    practice: PracticeScene = field(default_factory=PracticeScene)


def first_scene(language: str = "en") -> Scene:
    return with_example(Scene(), "burglary", language)


def opened(
    scene: Scene,
    network: Network,
    query: tuple[str, ...] = (),
    evidence: Mapping[str, Finding] | None = None,
) -> Scene:
    """Another network in place of the open one. The other pages keep their work."""
    query = query or network.topological[-1:]
    return replace(
        scene,
        network=network,
        example="",
        evidence=checked(network, evidence),
        query=query,
        selected=next(iter(query), None),
        inference=InferenceScene(method=scene.inference.method),
    )


def with_example(scene: Scene, name: str, language: str = "en") -> Scene:
    example = examples.get(name, language)
    scene = opened(scene, example.network, example.query, example.evidence)
    richest = max(example.network, key=lambda node: node.table.size)
    inference = replace(scene.inference, order=example.order)
    return replace(scene, example=name, selected=richest.name, inference=inference)


def edited(scene: Scene, network: Network) -> Scene:
    """The scene after an edit, less any mention of nodes and states that are gone."""
    evidence: dict[str, Finding] = {}
    for name, finding in scene.evidence.items():
        states = network[name].states if name in network else ()
        if isinstance(finding, str):
            if finding in states:
                evidence[name] = finding
        elif any(finding.get(state) for state in states):
            evidence[name] = {state: finding.get(state, 0.0) for state in states}
    return replace(
        scene,
        network=network,
        evidence=evidence,
        query=tuple(name for name in scene.query if name in network) or network.names[:1],
        selected=scene.selected if scene.selected in network else None,
    )


def observed(scene: Scene, name: str, finding: Finding | None) -> Scene:
    """The scene with one finding set, or cleared by None."""
    evidence = {other: old for other, old in scene.evidence.items() if other != name}
    if finding is not None:
        evidence |= checked(scene.network, {name: finding})
    return replace(scene, evidence=evidence)


def rename_node(scene: Scene, old: str, new: str) -> Scene:
    def renamed(name: str) -> str:
        return new if name == old else name

    return replace(
        scene,
        network=edits.rename_node(scene.network, old, new),
        evidence={renamed(name): finding for name, finding in scene.evidence.items()},
        query=tuple(map(renamed, scene.query)),
        selected=scene.selected and renamed(scene.selected),
        inference=replace(scene.inference, order=tuple(map(renamed, scene.inference.order))),
    )


def rename_state(scene: Scene, name: str, old: str, new: str) -> Scene:
    evidence = dict(scene.evidence)
    if (finding := evidence.get(name)) == old:
        evidence[name] = new
    elif isinstance(finding, Mapping):
        evidence[name] = {new if state == old else state: w for state, w in finding.items()}
    network = edits.rename_state(scene.network, name, old, new)
    return replace(scene, network=network, evidence=evidence)
