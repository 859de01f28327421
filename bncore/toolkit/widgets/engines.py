"""Planned engines, and what they cost. Workers load this, so it imports no Streamlit."""

from bncore.decisions.planning import plan
from bncore.decisions.policy import at_random
from bncore.decisions.problem import pose
from bncore.errors import Error, TooLarge
from bncore.inference import engine
from bncore.inference.budget import budget
from bncore.inference.engine import Beliefs, Engine
from bncore.inference.evidence import Evidence
from bncore.model.network import Network
from bncore.toolkit.widgets import cache

_HEAVY_CELLS = 5_000_000
_HEAVY_NODES = 300
_HEAVY_DECISION_CELLS = 300_000
_HEAVY_DECISION_NODES = 100


def _engine(network: Network) -> Engine:
    return cache.cached(("engine", network.model_digest), lambda: Engine(network))


def beliefs(network: Network, evidence: Evidence) -> Beliefs:
    return engine.beliefs(_engine(network), evidence)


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
