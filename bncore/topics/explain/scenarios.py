"""Beliefs under each of several sets of evidence."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bncore.decisions.problem import intervene_in_order
from bncore.decisions.solution import in_force
from bncore.errors import Error, Message
from bncore.inference.engine import Engine, belief
from bncore.inference.evidence import Evidence, checked
from bncore.model.network import Network
from bncore.model.scenarios import Scenario


@dataclass(frozen=True)
class Outcome:
    scenario: Scenario
    beliefs: Mapping[str, Sequence[float]]  # empty if it was refused
    refusal: Message | None = None


def outcomes(
    network: Network,
    scenarios: Sequence[Scenario],
    names: Sequence[str],
    interventions: Mapping[str, str],
) -> list[Outcome]:
    """A scenario that cannot be answered says why, and does not stop the others."""
    network = intervene_in_order(network, interventions)
    shared = Engine(network) if network.chance_only else None

    def beliefs(evidence: Evidence) -> dict[str, list[float]]:
        engine = shared or Engine(in_force(network, evidence))
        return {name: belief(engine, name, evidence)[0].tolist() for name in names}

    found = []
    for scenario in scenarios:
        try:
            found.append(Outcome(scenario, beliefs(checked(network, scenario.evidence))))
        except Error as refusal:
            found.append(Outcome(scenario, {}, refusal.message))
    return found
