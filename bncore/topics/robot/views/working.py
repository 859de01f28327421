"""The answer at a step, and the arithmetic behind it."""

from bncore.errors import N_, some
from bncore.temporal.filtering import likeliest
from bncore.temporal.steps import Values
from bncore.toolkit.documents.document import (
    Block,
    Formula,
    Frac,
    Inline,
    Mark,
    Sentence,
    Table,
    fill,
    join,
)
from bncore.toolkit.documents.i18n import _
from bncore.toolkit.documents.numbers import figure, probability, typed
from bncore.topics.robot.filter import Moved, Run, Sensed
from bncore.topics.robot.model import landing, ways_between
from bncore.topics.robot.simulation import Journey
from bncore.topics.robot.smoothing import Smoothing
from bncore.topics.robot.world import Kidnap, Move, Sense, World

_LISTED_PRODUCTS = 10  # more than these are not written out as a sum
_WAYS = {"as_told": N_("as told"), "short": N_("short"), "far": N_("far"), "stuck": N_("no move")}


def verdict(world: World, belief: Values) -> Sentence:
    cells = likeliest(belief)
    if len(cells) == 1:
        template = _("Most likely: cell {cells}, with probability {chance}.")
    elif len(cells) == world.size:
        template = _("Every cell is equally likely, at {chance}.")
    else:
        template = _("Most likely: cells {cells}, each with probability {chance}.")
    names = ", ".join(some(map(world.label, cells), 8))
    chance = Mark(probability(belief[cells[0]]), "strong")
    return Sentence(fill(template, cells=Mark(names, "strong"), chance=chance))


def explanation(world: World, step: Sensed | Moved) -> Sentence:
    """What a step does to every cell."""
    if isinstance(step, Sensed) and world.sensor:
        template = _(
            "The robot senses {colour}. Weigh each cell by the chance of that reading on its "
            "colour ({weights}), then divide by the total."
        )
        if world.sensor_weights:
            template = _(
                "The robot senses {colour}. Multiply each cell by that reading's weight on its "
                "colour ({weights}), then divide by the total."
            )
        chances = (f"{_(c)}: {typed(world.weight(step.action.colour, c))}" for c in world.colours)
        reading = Mark(_(step.action.colour), "observed")
        return Sentence(fill(template, colour=reading, weights=", ".join(chances)))
    if isinstance(step, Sensed):
        template = _(
            "The robot senses {colour}. Weigh each cell that matches by {hit} and any other by "
            "{miss}, then divide by the total."
        )
        colour = Mark(_(step.action.colour), "observed")
        return Sentence(fill(template, colour=colour, hit=typed(world.hit), miss=typed(world.miss)))
    if isinstance(step.action, Kidnap):
        return Sentence(
            _("The robot is carried off. It is not told, so its belief stays the same.")
        )
    if step.action == Move():
        return Sentence(_("The robot stays where it is, so its belief stays the same."))
    return Sentence(
        _(
            "The robot moves, and may slip. For each cell, add up the ways to land there: the "
            "chance of that move × the belief in the cell that it came from."
        )
    )


def arithmetic(world: World, step: Sensed | Moved, cell: int) -> Formula:
    result = figure(step.after[cell])
    working: Inline
    if isinstance(step, Sensed):
        product = f"{figure(step.weights[cell])} × {figure(step.before[cell])}"
        working = (Frac(product, figure(step.total)), " = ", Mark(result))
    elif terms := step.terms(cell):
        products = (f"{figure(chance)} × {figure(belief)}" for _cell, chance, belief in terms)
        working = (join(" + ", products), " = ", Mark(result))
    else:
        working = Mark(result)
    return _for_cell(world, cell, working)


def start_working(run: Run, cell: int) -> Formula:
    weights = run.world.start or (1.0,) * run.world.size
    share = Frac(typed(weights[cell]), typed(sum(weights)))
    return _for_cell(run.world, cell, (share, " = ", Mark(figure(run.start[cell]))))


def _for_cell(world: World, cell: int, working: Inline) -> Formula:
    return Formula(fill(_("Cell {cell}: {working}"), cell=world.label(cell), working=working))


def total(step: Sensed) -> Sentence:
    if len(step.products) > _LISTED_PRODUCTS:
        template = _("The total of weight × belief over all cells is {total}.")
    else:
        template = _("The total of weight × belief is {terms} = {total}.")
    terms = " + ".join(map(figure, step.products[:_LISTED_PRODUCTS]))
    return Sentence(fill(template, terms=terms, total=figure(step.total)))


def cell_working(world: World, step: Sensed | Moved, cell: int) -> list[Block]:
    """One cell's formula, and where its numbers come from."""
    formula = arithmetic(world, step, cell)
    if isinstance(step, Sensed):
        return [formula, total(step)]
    if isinstance(step.action, Kidnap) or step.action == Move():
        return [formula]
    rows = [
        [_way(world, step.action, source, cell), figure(chance), figure(belief)]
        for source, chance, belief in step.terms(cell)
    ]
    if not rows:
        return [formula, Sentence(_("This move cannot end in that cell."))]
    return [formula, Table([_("Way to land here"), _("Chance"), _("Belief before")], rows, 1)]


def _way(world: World, move: Move, source: int, cell: int) -> Inline:
    ways = " / ".join(_(_WAYS[name]) for name in ways_between(world, move, source, cell))
    return fill(_("{ways} from cell {cell}"), ways=ways, cell=Mark(world.label(source), "source"))


def simulation_report(world: World, journey: Journey, step: int) -> Sentence:
    """Where the true robot is, and whether the latest step went wrong."""
    cell, action = journey.cells[step], journey.actions[step - 1] if step else None
    template = _("The true robot is in cell {cell}.")
    if isinstance(action, Sense) and action.colour != world.cells[cell]:
        template = _("The true robot is in cell {cell}, and misread its colour.")
    elif isinstance(action, Move) and landing(world, journey.cells[step - 1], action) != cell:
        template = _("The true robot slipped, and is in cell {cell}.")
    return Sentence(fill(template, cell=Mark(world.label(cell), "strong")))


def best_path(run: Run, smoothing: Smoothing) -> Sentence:
    """The start, and the cell after each move."""
    moves = (n for n, step in enumerate(run.steps, 1) if isinstance(step.action, Move))
    cells = (run.world.label(smoothing.path[n]) for n in (0, *moves))
    template = _("A most likely path, given all the readings: {path}. Its probability is {chance}.")
    path = Mark(" → ".join(some(cells, 30)), "strong")
    return Sentence(fill(template, path=path, chance=probability(smoothing.chance)))


def obstacle(run: Run) -> str:
    """Why a run ends early; empty if it does not."""
    if not run.impossible:
        return ""
    return _(
        "The run stops before step {step}: sensing {colour} is impossible there, as it has "
        "weight 0 in every cell where the robot may be. The later steps are kept. To see them, "
        "recolour a cell or make the sensor's weights more than 0."
    ).format(step=len(run.steps) + 1, colour=_(run.impossible.colour))
