"""Small networks of causes and effects, cut from larger stories."""

import itertools
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from bncore.errors import N_, Message
from bncore.model.network import Network, Node
from bncore.toolkit.marking.dice import Dice


@dataclass(frozen=True)
class Story:
    text: str
    causes: Mapping[str, Sequence[str]]  # each makes its effect more likely; causes come first


# A change to these stories, or to the draws below, changes the exercises behind stored links.
_STORIES = (
    Story(
        N_("A commuter's morning is modelled by a Bayesian network."),
        {
            N_("Rain"): [],
            N_("Overslept"): [],
            N_("Crash"): ["Rain"],
            N_("Sirens"): ["Crash"],
            N_("Jam"): ["Rain", "Crash"],
            N_("Hungry"): ["Overslept"],
            N_("Late"): ["Jam", "Overslept"],
            N_("Missed meeting"): ["Late"],
        },
    ),
    Story(
        N_("A doctor reasons about a patient with a Bayesian network."),
        {
            N_("Winter"): [],
            N_("Allergy"): [],
            N_("Flu"): ["Winter"],
            N_("Headache"): ["Flu"],
            N_("Sneezing"): ["Flu", "Allergy"],
            N_("Itchy eyes"): ["Allergy"],
            N_("Off work"): ["Headache", "Sneezing"],
            N_("Backlog"): ["Off work"],
        },
    ),
    Story(
        N_("An online shop explains its bad days with a Bayesian network."),
        {
            N_("Sale"): [],
            N_("Update"): [],
            N_("Heavy load"): ["Sale"],
            N_("Bug"): ["Update"],
            N_("Delays"): ["Heavy load"],
            N_("Outage"): ["Heavy load", "Bug"],
            N_("Complaints"): ["Delays", "Outage"],
            N_("Refunds"): ["Complaints"],
        },
    ),
    Story(
        N_("A farmer describes a season with a Bayesian network."),
        {
            N_("Drought"): [],
            N_("Aphids"): [],
            N_("Frost"): [],
            N_("Cracked soil"): ["Drought"],
            N_("Ladybirds"): ["Aphids"],
            N_("Wilting"): ["Drought", "Aphids"],
            N_("Poor harvest"): ["Wilting", "Frost"],
            N_("High prices"): ["Poor harvest"],
        },
    ),
    Story(
        N_("A tutor models a student's term with a Bayesian network."),
        {
            N_("Interest"): [],
            N_("Easy exam"): [],
            N_("Attendance"): ["Interest"],
            N_("Revision"): ["Interest"],
            N_("Understanding"): ["Attendance", "Revision"],
            N_("Good mark"): ["Understanding", "Easy exam"],
            N_("Scholarship"): ["Good mark"],
            N_("Party"): ["Good mark"],
        },
    ),
)
# The choices for P(true), by the number of causes and of those that hold.
_TENTHS: dict[int, list[tuple[int, ...]]] = {
    0: [(1, 2, 3, 4)],
    1: [(1, 2, 3), (6, 7, 8, 9)],
    2: [(1, 2), (4, 5, 6, 7), (8, 9)],
}


def draw(dice: Dice, size: int, translate: Callable[[str], str]) -> tuple[Message, Network]:
    """A connected part of a story. The first state of each node is that it holds."""
    story = dice.pick(_STORIES)
    causes, kept = story.causes, [dice.pick(list(story.causes))]
    while len(kept) < size:
        near = [n for n in causes if any(n in causes[k] or k in causes[n] for k in kept)]
        kept.append(dice.pick([name for name in near if name not in kept]))
    states, nodes = [translate(N_("true")), translate(N_("false"))], []
    for name in (name for name in causes if name in kept):
        parents = [translate(cause) for cause in causes[name] if cause in kept]
        holding = map(sum, itertools.product((1, 0), repeat=len(parents)))
        tenths = [dice.pick(_TENTHS[len(parents)][count]) for count in holding]
        table = [[p / 10, (10 - p) / 10] for p in tenths]
        nodes.append(Node(translate(name), states, parents, table))
    return Message(story.text), Network(nodes)
