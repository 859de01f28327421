"""An oracle that lists every path of the robot, in fractions. It shares no code with the filter."""

from collections import Counter
from fractions import Fraction

from hypothesis import strategies as st

from bncore.topics.robot.world import Kidnap, Move, Sense, World


def exactly(number):
    return Fraction(str(number))


def walk(world, cell, right, down):
    """One cell at a time."""
    height, width = len(world.rows), len(world.rows[0])
    row, column = cell // width, cell % width
    for _ in range(abs(right) + abs(down)):
        to_row, to_column = row + (down > 0) - (down < 0), column + (right > 0) - (right < 0)
        if world.wraps or (0 <= to_row < height and 0 <= to_column < width):
            row, column = to_row % height, to_column % width
    return row * width + column


def outcomes(world, cell, action):
    if isinstance(action, Sense):
        colour = sum(world.rows, ())[cell]
        return [(cell, exactly(world.hit if colour == action.colour else world.miss))]
    if isinstance(action, Kidnap) or action == Move():
        return [(cell, 1)]
    told = abs(action.right + action.down)
    short, far, stuck = map(exactly, (world.short, world.far, world.stuck))
    lengths = [(told, 1 - short - far - stuck), (told - 1, short), (told + 1, far), (0, stuck)]
    return [
        (walk(world, cell, action.right // told * n, action.down // told * n), chance)
        for n, chance in lengths
    ]


def paths(world, actions):
    """Each possible path's probability given the readings; empty if they cannot happen."""
    weights = {(cell,): exactly(w) for cell, w in enumerate(world.start or [1] * world.size)}
    for action in actions:
        longer = Counter()
        for path, weight in weights.items():
            for cell, chance in outcomes(world, path[-1], action):
                longer[(*path, cell)] += weight * chance
        weights = longer
    total = sum(weights.values())
    return {path: weight / total for path, weight in weights.items() if weight}


def marginal(world, chances, step):
    return [sum(p for path, p in chances.items() if path[step] == c) for c in range(world.size)]


COLOURS = ("red", "green", "blue")


@st.composite
def worlds(draw):
    height, width = draw(st.integers(1, 3)), draw(st.integers(1, 4))
    rows = draw(st.tuples(*[st.tuples(*[st.sampled_from(COLOURS)] * width)] * height))
    hit, miss = draw(st.sampled_from([(0.6, 0.2), (3.0, 1.0), (1.0, 0.0), (0.0, 0.5), (0.1, 0.7)]))
    slips = draw(st.tuples(*[st.sampled_from([0.0, 0.05, 0.3])] * 3))
    weights = st.tuples(*[st.sampled_from([0.0, 0.25, 2.0])] * (height * width)).filter(any)
    start = draw(st.just(()) | weights)
    return World(rows, COLOURS, draw(st.booleans()), hit, miss, *slips, start)


lengths = st.integers(-5, 5)
scripts = st.lists(
    st.sampled_from(COLOURS).map(Sense)
    | st.one_of(lengths.map(Move), lengths.map(lambda n: Move(0, n)), st.just(Kidnap())),
    max_size=5,
)
