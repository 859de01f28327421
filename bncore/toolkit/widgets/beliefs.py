"""The open network's beliefs, and evidence that is checked before it is applied."""

from collections.abc import Sequence

from bncore.decisions.planning import plan
from bncore.decisions.policy import at_random
from bncore.decisions.problem import decision_order, in_order, pose
from bncore.decisions.solution import Solution, decide, expected_utilities, in_force
from bncore.errors import N_, Error, ImpossibleEvidence, TooLarge, some
from bncore.inference import engine
from bncore.inference.budget import budget
from bncore.inference.clash import described
from bncore.inference.engine import Beliefs, Engine
from bncore.inference.evidence import Evidence, Finding
from bncore.inference.explanation import Explanation, most_probable
from bncore.inference.intervention import intervene
from bncore.model.network import Network
from bncore.toolkit.widgets import cache, jobs, state
from bncore.toolkit.workspace.scene import Scene, observed

_HEAVY_CELLS = 5_000_000
_HEAVY_NODES = 300
_HEAVY_DECISION_CELLS = 300_000
_HEAVY_DECISION_NODES = 100


def _engine(network: Network) -> Engine:
    return cache.cached(("engine", network.model_digest), lambda: Engine(network))


def are_light(network: Network) -> bool:
    """Whether this network's beliefs and policy are worked out on the spot, and not as a job."""
    if network.chance_only:
        return len(network) <= _HEAVY_NODES and engine.cost(_engine(network)) <= _HEAVY_CELLS
    key = "light policy", network.model_digest
    return len(network) <= _HEAVY_DECISION_NODES and cache.cached(key, lambda: _is_small(network))


def _is_small(network: Network) -> bool:
    try:
        cells = plan(pose(network), budget(None)).cells
    except Error as refusal:
        return not isinstance(refusal, TooLarge)  # with evidence it may fit, but only just
    return cells <= _HEAVY_DECISION_CELLS and are_light(at_random(network))


def _key(kind: str, network: Network, evidence: Evidence) -> tuple[str, str, str]:
    return kind, network.model_digest, ascii(sorted(evidence.items()))


def intervened_network(scene: Scene) -> Network:
    """The open network with the arcs into each intervened node cut."""
    if not scene.interventions:
        return scene.network
    key = "intervened", scene.network.digest, ascii(sorted(scene.interventions.items()))
    return cache.cached(key, lambda: intervene(scene.network, scene.interventions))


def decision_network(scene: Scene) -> Network:
    """The open network after do(). Its decisions keep their order, whatever arcs were cut."""
    if not scene.interventions:
        return scene.network
    return in_order(intervened_network(scene), decision_order(scene.network))


def solution(network: Network, evidence: Evidence) -> Solution:
    """Raises OpenOrder, ImpossibleEvidence or TooLarge."""
    key = _key("solution", network, evidence)
    return jobs.run(key, decide, network, evidence, heavy=not are_light(network))


def network_in_force(scene: Scene) -> Network:
    """The chance nodes that every page computes with: after do(), and under the best policy."""
    if scene.network.chance_only:
        return intervened_network(scene)
    network, evidence = decision_network(scene), scene.evidence
    key, solved = (_key("in force", network, evidence), network.digest), solution(network, evidence)
    return cache.cached(key, lambda: in_force(network, evidence, solved))


def utilities(scene: Scene) -> dict[str, Sequence[float]]:
    """For the drawing: what each option of the next decision is worth, and each utility node."""
    if not scene.network.utilities:
        return {}
    network, evidence = decision_network(scene), scene.evidence
    solved, key = solution(network, evidence), _key("utilities", network, evidence)
    heavy = not are_light(network)
    shares = jobs.run(key, expected_utilities, network, evidence, solved, heavy=heavy)
    found: dict[str, Sequence[float]] = {name: [float(share)] for name, share in shares.items()}
    if solved.policy:
        found[next(iter(solved.policy))] = [*map(float, solved.options.values())]
    return found


def _beliefs(network: Network, evidence: Evidence) -> Beliefs:
    return engine.beliefs(_engine(network), evidence)


def beliefs(network: Network, evidence: Evidence) -> Beliefs:
    """Raises ImpossibleEvidence or TooLarge."""
    key = _key("beliefs", network, evidence)
    return jobs.run(key, _beliefs, network, evidence, heavy=not are_light(network))


def explanation(network: Network, evidence: Evidence) -> Explanation:
    key = _key("explanation", network, evidence)
    return jobs.run(key, most_probable, network, evidence, heavy=not are_light(network))


def observe(name: str, finding: Finding | None) -> None:
    """Set or clear one finding. One that makes the evidence impossible is refused."""
    scene = observed(state.scene(), name, finding)
    try:
        if finding is not None:
            beliefs(network_in_force(scene), scene.evidence)
    except TooLarge:
        pass  # sampling may still answer
    except ImpossibleEvidence as refusal:
        if name not in refusal.clash:
            raise
        raise _not_applied(name, refusal.clash) from None
    state.change(scene)


def _not_applied(name: str, clash: Evidence) -> Error:
    others = some(described(other, found) for other, found in clash.items() if other != name)
    return Error(
        N_("{finding} was not applied: it is impossible given {others}. Clear that evidence first.")
        if others
        else N_("{finding} was not applied: the tables give it probability zero."),
        finding=described(name, clash[name]),
        others=others,
    )
