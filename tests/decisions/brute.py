"""Every policy tried in exact arithmetic, and seeded decision networks to try them on.

Nothing here calls the inference or the decision code, so it can judge that code.
"""

import itertools
import math
import random
from fractions import Fraction
from functools import cache

from bncore import Network, Node, example  # noqa: F401

MOST_POLICIES = 300


def decision(name, options, parents=(), rows=1):
    table = [[1 / len(options)] * len(options)] * rows
    return Node(name, options, parents, table, kind="decision")


def utility(name, parents, *values):
    return Node(name, ["utility"], parents, values, kind="utility")


def entry(network, node, world, column):
    row = 0
    for parent in node.parents:
        states = network[parent].states
        row = row * len(states) + states.index(world[parent])
    return _fraction(node.table[row, column])


@cache
def _fraction(value):
    return Fraction(value).limit_denominator(10**9)


def worlds(network, evidence):
    """Each possible assignment, with its weight if its options are taken, and its utility."""
    nodes = [node for node in network if node.kind != "utility"]
    for states in itertools.product(*(node.states for node in nodes)):
        world, weight = dict(zip((node.name for node in nodes), states, strict=True)), Fraction(1)
        for name, finding in evidence.items():
            weight *= finding == world[name] if isinstance(finding, str) else finding[world[name]]
        for node in nodes:
            if weight and node.kind == "chance":
                weight *= entry(network, node, world, node.states.index(world[node.name]))
        if weight:
            paid = sum(entry(network, network[name], world, 0) for name in network.utilities)
            yield world, weight, paid


def knowledge(network, evidence):
    """For each open decision: its parents, and all that earlier decisions saw and chose."""
    known, found = {}, {}
    for name in (name for name in network.topological if name in network.decisions):
        known |= dict.fromkeys(network[name].parents)
        if name not in evidence:
            found[name] = [other for other in known if not isinstance(evidence.get(other), str)]
        known[name] = None
    return found


def worth(all_worlds, follows):
    """The expected utility over the worlds in which a policy is followed."""
    kept = [(weight, paid) for world, weight, paid in all_worlds if follows(world)]
    return sum(weight * paid for weight, paid in kept) / sum(weight for weight, _ in kept)


def best(network, evidence, known=None):
    """The highest expected utility of any policy; None if the evidence is impossible."""
    known = known or knowledge(network, evidence)
    if not (all_worlds := list(worlds(network, evidence))):
        return None
    cases = [
        (name, states)
        for name, seen in known.items()
        for states in itertools.product(*(network[other].states for other in seen))
    ]
    policies = (
        dict(zip(cases, options, strict=True))
        for options in itertools.product(*(network[name].states for name, _ in cases))
    )

    def follows(policy):
        return lambda w: all(w[d] == policy[d, tuple(w[n] for n in known[d])] for d in known)

    return max(worth(all_worlds, follows(policy)) for policy in policies)


def rolled_back(network, evidence, known=None):
    """The same by taking maxima and sums in turn, which reaches larger networks."""
    known = known or knowledge(network, evidence)
    order = list(dict.fromkeys(n for name, seen in known.items() for n in (*seen, name)))

    def value(group, names):
        if not names or not group:
            return sum(w * paid for _, w, paid in group), sum(w for _, w, _ in group)
        parts = [
            value([item for item in group if item[0][names[0]] == state], names[1:])
            for state in network[names[0]].states
        ]
        return max(parts) if names[0] in known else tuple(map(sum, zip(*parts, strict=True)))

    top, bottom = value(list(worlds(network, evidence)), order)
    return top / bottom if bottom else None


def policy_count(network, evidence):
    return math.prod(
        len(network[name].states) ** math.prod(len(network[other].states) for other in seen)
        for name, seen in knowledge(network, evidence).items()
    )


def problem(seed):
    """A network with zeros, ties, negative utilities and one-state nodes, and evidence for it."""
    dice, nodes, earlier = random.Random(seed), [], None
    kinds = ["chance"] * dice.randint(1, 4) + ["decision"] * dice.choice([1, 1, 2, 2, 2, 3])
    dice.shuffle(kinds)
    for place, kind in enumerate([*kinds, *["utility"] * dice.randint(1, 3)]):
        candidates = [node for node in nodes if node.kind != "utility"]
        most = {"chance": 2, "decision": 1, "utility": 3}[kind]
        parents = dice.sample(candidates, min(dice.choice([0, 1, most, most]), len(candidates)))
        names = [parent.name for parent in parents]
        if kind == "decision" and earlier and earlier.name not in Network(nodes).ancestral(names):
            parents, names = [*parents, earlier], [*names, earlier.name]
        rows = math.prod(len(parent.states) for parent in parents)
        states = [f"s{i}" for i in range(dice.choice([1, 2, 2, 2, 2, 2, 3, 3]))]
        if kind == "decision":
            nodes.append(earlier := decision(f"D{place}", states, names, rows))
        elif kind == "utility":
            nodes.append(utility(f"U{place}", names, *(dice.randint(-6, 6) for _ in range(rows))))
        else:
            table = [_row(dice, len(states)) for _ in range(rows)]
            nodes.append(Node(f"X{place}", states, names, table))
    evidence = _evidence(dice, nodes)
    dice.shuffle(nodes)
    return Network(nodes), evidence


def _row(dice, count):
    weights = [dice.choice([0, 1, 2, 3]) for _ in range(count)]
    weights[dice.randrange(count)] += not any(weights)
    return [weight / sum(weights) for weight in weights]


def _evidence(dice, nodes):
    evidence, undecided = {}, set()
    for node in (node for node in nodes if node.kind != "utility"):
        caused = node.kind == "chance" and not undecided.isdisjoint(node.parents)
        if not caused and dice.random() < 0.2:
            soft = node.kind == "chance" and dice.random() < 0.4
            weights = {state: dice.randint(1, 4) for state in node.states}
            evidence[node.name] = weights if soft else dice.choice(node.states)
        elif caused or node.kind == "decision":
            undecided.add(node.name)
    return evidence


def possible_problems(seeds):
    for network, evidence in map(problem, seeds):
        if any(worlds(network, evidence)):
            yield network, evidence
