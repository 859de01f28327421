"""The open network's beliefs, and evidence that is checked before it is applied."""

from bncore.errors import N_, Error, ImpossibleEvidence, TooLarge, some
from bncore.inference import engine
from bncore.inference.clash import described
from bncore.inference.engine import Beliefs, Engine
from bncore.inference.evidence import Evidence, Finding
from bncore.inference.explanation import Explanation, most_probable
from bncore.model.network import Network
from bncore.toolkit.widgets import state, work
from bncore.toolkit.workspace.scene import observed

_HEAVY_CELLS = 5_000_000
_HEAVY_NODES = 300


def _engine(network: Network) -> Engine:
    def plan() -> Engine:
        with work.heavy(len(network) > _HEAVY_NODES):
            return Engine(network)

    return work.cached(("engine", network.model_digest), plan, engine.footprint)


def are_light(network: Network) -> bool:
    """Whether this network's beliefs never wait for a turn among the heavy jobs."""
    return len(network) <= _HEAVY_NODES and engine.cost(_engine(network)) <= _HEAVY_CELLS


def _key(kind: str, network: Network, evidence: Evidence) -> tuple[str, str, str]:
    return kind, network.model_digest, ascii(sorted(evidence.items()))


def beliefs(network: Network, evidence: Evidence) -> Beliefs:
    """Raises ImpossibleEvidence or TooLarge."""

    def run() -> Beliefs | TooLarge:
        planned = _engine(network)
        with work.heavy(engine.cost(planned) > _HEAVY_CELLS):
            try:
                return engine.beliefs(planned, evidence)
            except TooLarge as refusal:  # kept, because finding it out takes a while
                return refusal.with_traceback(None)

    found = work.cached(_key("beliefs", network, evidence), run, lambda _: 250 * len(network))
    if isinstance(found, TooLarge):
        raise TooLarge(found.message.template, **found.message.values)
    return found


def explanation(network: Network, evidence: Evidence) -> Explanation:
    def run() -> Explanation:
        with work.heavy(engine.cost(_engine(network)) > _HEAVY_CELLS):
            return most_probable(network, evidence)

    return work.cached(_key("explanation", network, evidence), run, lambda _: 100 * len(network))


def observe(name: str, finding: Finding | None) -> None:
    """Set or clear one finding. One that makes the evidence impossible is refused."""
    scene = observed(state.scene(), name, finding)
    try:
        if finding is not None:
            beliefs(scene.network, scene.evidence)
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
