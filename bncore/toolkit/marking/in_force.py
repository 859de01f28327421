"""The network that a page computes with, for a question that is posed away from the page."""

from collections.abc import Mapping

from bncore.decisions.problem import decision_order, in_order
from bncore.decisions.solution import in_force
from bncore.inference.evidence import Evidence
from bncore.inference.intervention import intervene
from bncore.model.network import Network


def acted_on(network: Network, interventions: Mapping[str, str], evidence: Evidence) -> Network:
    """Chance nodes alone: after do(), and under the best policy."""
    done = intervene(network, interventions)
    if network.chance_only:
        return done
    return in_force(in_order(done, decision_order(network)) if interventions else done, evidence)
