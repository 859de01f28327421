"""The open network's beliefs, and evidence that is checked before it is applied."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from bncore.decisions.problem import intervene_in_order
from bncore.decisions.solution import Solution, decide, expected_utilities, in_force
from bncore.errors import N_, Error, ImpossibleEvidence, TooLarge, some
from bncore.inference.analysis.most_probable import Explanation, most_probable
from bncore.inference.engine.clash import described
from bncore.inference.engine.engine import Beliefs
from bncore.inference.evidence import Evidence, Finding
from bncore.inference.intervention import intervene
from bncore.model.gaussian import Continuous
from bncore.model.network import Network
from bncore.toolkit.runtime import cache, engines, jobs
from bncore.toolkit.runtime.engines import are_light as are_light
from bncore.toolkit.widgets import state
from bncore.toolkit.workspace.scene import Scene, intervened, observed

T = TypeVar("T")


def _solved(function: Callable[..., T], network: Network, evidence: Evidence, *more: object) -> T:
    """Neither the order of the findings nor a move on the canvas starts it again."""
    findings, heavy = dict(sorted(evidence.items())), not are_light(network)
    return jobs.run(function, network, findings, *more, heavy=heavy, looks=False)


def intervened_network(scene: Scene) -> Network:
    """The open network with the arcs into each intervened node cut."""
    if not scene.interventions:
        return scene.network
    return cache.cached(intervene, scene.network, scene.interventions)


def decision_network(scene: Scene) -> Network:
    return intervene_in_order(scene.network, scene.interventions)


def solution(network: Network, evidence: Evidence) -> Solution:
    """Raises OpenOrder, ImpossibleEvidence or TooLarge."""
    return _solved(decide, network, evidence)


def network_in_force(scene: Scene) -> Network:
    """The chance nodes that every page computes with: after do(), and under the best policy."""
    if scene.network.chance_only:
        return intervened_network(scene)
    network, evidence = decision_network(scene), scene.evidence
    return cache.cached(in_force, network, evidence, solution(network, evidence))


def utilities(scene: Scene) -> dict[str, Sequence[float]]:
    """For the drawing: what each option of the next decision is worth, and each utility node."""
    if not scene.network.utilities:
        return {}
    network, evidence = decision_network(scene), scene.evidence
    solved = solution(network, evidence)
    shares = _solved(expected_utilities, network, evidence, solved)
    found: dict[str, Sequence[float]] = {name: [float(share)] for name, share in shares.items()}
    if solved.policy:
        found[next(iter(solved.policy))] = [*map(float, solved.options.values())]
    return found


def beliefs(network: Network, evidence: Evidence) -> Beliefs:
    """Raises ImpossibleEvidence or TooLarge. With continuous nodes, they are `MixedBeliefs`."""
    if network.gaussians or are_light(network):
        return _solved(engines.beliefs, network, evidence)
    packed = _solved(engines.packed_beliefs, network, evidence)
    return engines.unpacked_beliefs(network, *packed)


def explanation(network: Network, evidence: Evidence) -> Explanation:
    return _solved(most_probable, network, evidence)


def observe(name: str, finding: Finding | None) -> None:
    """Set or clear one finding. One that makes the evidence impossible is refused."""
    scene = observed(state.scene(), name, finding)
    if finding is not None and (refusal := _impossible(scene)):
        raise _not_applied(name, refusal.clash) if name in refusal.clash else refusal
    state.change(scene)


def do(name: str, setting: str | None) -> None:
    """The same for an intervention."""
    scene = intervened(state.scene(), name, setting)
    if setting is not None and (refusal := _impossible(scene)):
        raise Error(
            N_("do({setting}) was not applied: it makes {findings} impossible. Clear that first."),
            setting=described(name, scene.interventions[name]),
            findings=some(described(*finding) for finding in refusal.clash.items()),
        )
    state.change(scene)


def _impossible(scene: Scene) -> ImpossibleEvidence | None:
    try:
        beliefs(network_in_force(scene), scene.evidence)
    except (TooLarge, Continuous):
        pass  # sampling may still answer, or the same network with bins
    except ImpossibleEvidence as refusal:
        return refusal
    return None


def _not_applied(name: str, clash: Evidence) -> Error:
    others = some(described(other, found) for other, found in clash.items() if other != name)
    return Error(
        N_("{finding} was not applied: it is impossible given {others}. Clear that evidence first.")
        if others
        else N_("{finding} was not applied: the tables give it probability zero."),
        finding=described(name, clash[name]),
        others=others,
    )
