"""An oracle that lists every path of hidden states, in fractions. It shares no code with bncore."""

from fractions import Fraction
from functools import cache
from itertools import product

from hypothesis import strategies as st


@cache
def rows(count, width):
    """With many zeros, which make ties, dead ends and impossible observations."""
    row = st.sampled_from(list(filter(any, product([0, 0, 1, 2, 5], repeat=width))))
    scaled = row.map(lambda weights: [Fraction(weight, sum(weights)) for weight in weights])
    return st.lists(scaled, min_size=count, max_size=count)


@st.composite
def models(draw):
    states, symbols = draw(st.integers(1, 3)), draw(st.integers(1, 3))
    return draw(rows(1, states))[0], draw(rows(states, states)), draw(rows(states, symbols))


def sequences(tables):
    return st.lists(st.sampled_from([None, *range(len(tables[2][0]))]), min_size=1, max_size=5)


cases = models().flatmap(lambda tables: st.tuples(st.just(tables), sequences(tables)))


def paths(tables, seen):
    """Each path's chance together with the observations."""
    start, transition, emission = tables
    found = {}
    for path in product(range(len(start)), repeat=len(seen)):
        chance = start[path[0]]
        for time, state in enumerate(path):
            chance *= transition[path[time - 1]][state] if time else 1
            chance *= 1 if seen[time] is None else emission[state][seen[time]]
        found[path] = chance
    return found


def marginal(chances, time, states):
    total = sum(chances.values())
    return [sum(p for path, p in chances.items() if path[time] == s) / total for s in range(states)]


def possible_steps(tables, seen):
    return sum(any(paths(tables, seen[: time + 1]).values()) for time in range(len(seen)))


def reestimated(tables, sequences):
    """One round of EM, by counting along every path."""
    old = [[tables[0]], *tables[1:]]
    counts = [[[0] * len(row) for row in table] for table in old]
    for seen in sequences:
        chances = paths(tables, seen)
        total = sum(chances.values())
        for path, chance in chances.items():
            counts[0][0][path[0]] += chance / total
            for time, state in enumerate(path):
                if time:
                    counts[1][path[time - 1]][state] += chance / total
                if seen[time] is not None:
                    counts[2][state][seen[time]] += chance / total
    return [
        [[n / sum(row) for n in row] if any(row) else was[i] for i, row in enumerate(table)]
        for table, was in zip(counts, old, strict=True)
    ]
