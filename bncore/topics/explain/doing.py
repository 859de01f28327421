"""Seeing beside doing, for one action or for several at once."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import starmap

from bncore import limits
from bncore.errors import N_, ImpossibleEvidence, Message, TooLarge, some
from bncore.inference.engine.clash import described
from bncore.inference.evidence import Evidence
from bncore.inference.graph import adjustment, front_door
from bncore.inference.graph.adjustment import Stratum
from bncore.inference.graph.front_door import Passage
from bncore.inference.graph.independence import Path
from bncore.inference.intervention import intervene
from bncore.inference.query import query
from bncore.model.network import Network
from bncore.topics.explain.focus import Focus

Actions = Mapping[str, str]


@dataclass(frozen=True)
class Contrast:
    actions: Actions
    seeing: float | None  # None where the evidence would be impossible
    doing: float | None


@dataclass(frozen=True)
class Doing:
    focus: Focus  # as it is `before` the actions
    chosen: Contrast
    contrasts: tuple[Contrast, ...]  # for one node, each of its states
    paths: tuple[Path, ...]  # the open back doors
    all_paths: bool
    affects: bool  # arcs lead from an action to the target
    later: tuple[str, ...]  # findings on effects of an action, which rule the formulas out
    unseen: tuple[str, ...]  # nodes of the question that cannot be measured, which do so too
    adjusted: tuple[str, ...] | None
    strata: tuple[Stratum, ...] = ()
    mediators: tuple[str, ...] = ()  # of the front door, which is tried if nothing can be adjusted
    passages: tuple[Passage, ...] = ()
    refusal: Message | None = None  # why the strata or the passages are missing
    simpson: bool = False  # it reverses, and the option that does better is better in each stratum

    @property
    def reverses(self) -> bool:
        """Of two options that act on the target, the one that looks better does worse."""
        if len(self.contrasts) != 2 or not self.affects or self.later:
            return False
        (a, b), (c, d) = ((one.seeing, one.doing) for one in self.contrasts)
        if a is None or b is None or c is None or d is None:
            return False
        return min(abs(a - c), abs(b - d)) > 1e-9 and (a < c) != (b < d)


def likely_cause(focus: Focus) -> str | None:
    """A node worth setting: a parent of the target, and if possible one with parents of its own."""
    network = focus.network
    near = [*network[focus.target].parents, *network.children[focus.target], *network.names]
    free = [name for name in near if name != focus.target and name not in focus.decisions]
    return min(free, key=lambda name: not network[name].parents, default=None)


def before(focus: Focus, actions: Actions) -> Focus:
    """On the uncut network, with no intervention and no finding on an action's node."""
    evidence = {name: found for name, found in focus.evidence.items() if name not in actions}
    return Focus(focus.uncut, focus.target, focus.state, evidence, unmeasured=focus.unmeasured)


def seeing(focus: Focus, actions: Actions) -> float | None:
    return _answer(focus, focus.network, {**focus.evidence, **actions})


def contrast(focus: Focus, actions: Actions) -> Doing:
    focus = before(focus, actions)
    network, target, evidence = focus.network, focus.target, focus.evidence

    def compared(option: Actions) -> Contrast:
        done = _answer(focus, intervene(network, option), evidence)
        return Contrast(option, seeing(focus, option), done)

    options = [actions]
    if len(actions) == 1:
        ((name, state),) = actions.items()
        shown = {*network[name].states[: limits.CHARTED_ROWS - 1], state}
        options = [{name: other} for other in network[name].states if other in shown]
    contrasts = tuple(map(compared, options))
    paths, complete = adjustment.back_door_paths(network, actions, target, evidence)
    effects = adjustment.effects(network, actions)
    adjusted = adjustment.adjustment_set(network, actions, target, evidence, focus.unmeasured)
    unseen = adjustment.out_of_sight(actions, target, evidence, focus.unmeasured)
    later = tuple(name for name in evidence if name in effects)
    chosen = contrasts[options.index(actions)]
    found = Doing(
        focus, chosen, contrasts, tuple(paths), complete, target in effects, later, unseen, adjusted
    )
    if chosen.doing is None:
        _refuse(focus, actions)
    if adjusted is None and found.affects:
        return _by_front_door(found)
    if not adjusted:
        return found
    try:
        terms = adjustment.strata(network, actions, target, evidence, adjusted)
    except TooLarge as refusal:
        return replace(found, refusal=refusal.message)
    found = replace(found, strata=tuple(terms))
    return replace(found, simpson=found.reverses and _wins_everywhere(found, adjusted))


def _refuse(focus: Focus, actions: Actions) -> None:
    try:
        query(intervene(focus.network, actions), focus.target, focus.evidence)
    except ImpossibleEvidence as refusal:
        refusal.message = Message(
            N_(
                "Under do({setting}), this evidence is impossible: {findings}. Clear it, or try "
                "another action."
            ),
            setting=some(starmap(described, actions.items())),
            findings=some(starmap(described, refusal.clash.items())),
        )
        raise


def _by_front_door(found: Doing) -> Doing:
    focus = found.focus
    question = focus.network, found.chosen.actions, focus.target, focus.evidence
    if not (mediators := front_door.front_door_set(*question, focus.unmeasured)):
        return found
    try:
        passages = front_door.passages(*question, mediators)
    except TooLarge as refusal:
        return replace(found, mediators=mediators, refusal=refusal.message)
    return replace(found, mediators=mediators, passages=tuple(passages))


def _wins_everywhere(found: Doing, adjusted: tuple[str, ...]) -> bool:
    focus = found.focus
    worse, better = (
        adjustment.strata(focus.network, one.actions, focus.target, focus.evidence, adjusted)
        for one in sorted(found.contrasts, key=lambda one: one.doing or 0)
    )
    return all(
        low.outcome and high.outcome and low.outcome[focus.place] < high.outcome[focus.place]
        for low, high in zip(worse, better, strict=True)
    )


def _answer(focus: Focus, network: Network, evidence: Evidence) -> float | None:
    try:
        return float(query(network, focus.target, evidence)[focus.state])
    except ImpossibleEvidence:
        return None
