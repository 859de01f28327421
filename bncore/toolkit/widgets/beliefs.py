"""The open network's beliefs, and evidence that is checked before it is applied."""

from bncore.decisions.solution import in_force
from bncore.errors import N_, Error, ImpossibleEvidence, TooLarge, some
from bncore.inference import engine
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
_HEAVY_DECISION = 20_000  # cells


def _engine(network: Network) -> Engine:
    return cache.cached(("engine", network.model_digest), lambda: Engine(network))


def are_light(network: Network) -> bool:
    """Whether this network's beliefs are worked out on the spot, and not as a job."""
    return (
        network.chance_only
        and len(network) <= _HEAVY_NODES
        and engine.cost(_engine(network)) <= _HEAVY_CELLS
    )


def _key(kind: str, network: Network, evidence: Evidence) -> tuple[str, str, str]:
    return kind, network.model_digest, ascii(sorted(evidence.items()))


def intervened_network(scene: Scene) -> Network:
    """The open network with the arcs into each intervened node cut."""
    if not scene.interventions:
        return scene.network
    key = "intervened", scene.network.digest, ascii(sorted(scene.interventions.items()))
    return cache.cached(key, lambda: intervene(scene.network, scene.interventions))


def network_in_force(scene: Scene) -> Network:
    """The chance nodes that every page computes with: after do(), and under the best policy."""
    network = intervened_network(scene)
    if network.chance_only:
        return network
    key = _key("in force", network, scene.evidence), network.digest
    return jobs.run(key, in_force, network, scene.evidence, heavy=network.cells > _HEAVY_DECISION)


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
