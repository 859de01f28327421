"""A run as a worked solution."""

from fractions import Fraction

from bncore import limits
from bncore.errors import N_, TooLarge
from bncore.temporal.steps import Values
from bncore.toolkit.documents.document import Block, Document, Section, Sentence, Table, fill, join
from bncore.toolkit.documents.i18n import _
from bncore.toolkit.documents.numbers import figure, typed
from bncore.topics.robot.filter import Moved, Run, Sensed
from bncore.topics.robot.smoothing import Smoothing
from bncore.topics.robot.views import working
from bncore.topics.robot.views.tables import laid_out, sensor
from bncore.topics.robot.views.words import step_name
from bncore.topics.robot.world import Move, World

_PAGE_COLUMNS = 6  # a wider world is listed cell by cell, to fit on paper


def solution(run: Run, smoothing: Smoothing | None = None) -> Document:
    world = run.world
    if (values := world.size * len(run.steps)) > limits.ROBOT_SOLUTION_VALUES:
        raise TooLarge(
            N_(
                "This solution would work out {count:,} beliefs, and the limit is {limit:,}. "
                "Use fewer steps or cells."
            ),
            count=values,
            limit=limits.ROBOT_SOLUTION_VALUES,
        )
    sections = [Section(_("The world"), setting(run))]
    for number, step in enumerate(run.steps, 1):
        sections.append(Section(step_name(run, number), _step(world, step)))
    final = run.beliefs[-1]
    answer: list[Block] = [_belief(world, final, _("Final belief")), working.verdict(world, final)]
    if run.impossible:
        answer.append(Sentence(working.obstacle(run)))
    sections.append(Section(_("Answer"), answer))
    if smoothing:
        beliefs = enumerate(smoothing.beliefs)
        tables = [_belief(world, belief, step_name(run, number)) for number, belief in beliefs]
        sections.append(Section(_("Looking back"), [working.best_path(run, smoothing), *tables]))
    return Document(_("Where is the robot?"), sections)


def setting(run: Run) -> list[Block]:
    """All that is given: the map, the sensor, the motion and the start belief."""
    world = run.world
    return [
        _by_cell(world, [_(colour) for colour in world.cells], _("Map")),
        *_plain_walls(world),
        _edges(world),
        _sensor(world),
        _motion(world),
        _belief(world, run.start, _("Start belief")),
    ]


def givens(world: World, step: Sensed | Moved) -> list[Block]:
    """What one step is worked out from."""
    before = laid_out(world, list(map(figure, step.before)), _("Belief before this step"))
    rules = [_sensor(world)] if isinstance(step, Sensed) else [_motion(world), _edges(world)]
    return [before, *rules]


def _plain_walls(world: World) -> list[Sentence]:
    words = _("A cell marked “wall” has no door beside it. It does not block the robot.")
    return [Sentence(words)] if "wall" in world.cells else []


def _edges(world: World) -> Sentence:
    if world.wraps:
        return Sentence(_("The world wraps round: a move off one edge enters at the other."))
    return Sentence(_("A move that would leave the world ends in its last cell."))


def _sensor(world: World) -> Block:
    if world.sensor:
        return sensor(world, [list(map(typed, row)) for row in world.sensor])
    words = _("A reading weighs a matching cell by {hit} and any other by {miss}.")
    return Sentence(fill(words, hit=typed(world.hit), miss=typed(world.miss)))


def _motion(world: World) -> Sentence:
    outcomes: list[tuple[str, float | Fraction]] = [
        (_("A move lands as told with probability {chance}."), world.as_told),
        (_("A move falls one cell short with probability {chance}."), world.short),
        (_("A move goes one cell too far with probability {chance}."), world.far),
        (_("A move fails altogether with probability {chance}."), world.stuck),
    ]
    return Sentence(join(" ", [fill(words, chance=typed(p)) for words, p in outcomes if p]))


def _step(world: World, step: Sensed | Moved) -> list[Block]:
    blocks: list[Block] = [working.explanation(world, step)]
    if isinstance(step, Sensed):
        header = [_("Cell"), _("Colour"), _("Before"), _("Weight"), _("Product"), _("After")]
        columns = zip(step.before, step.weights, step.products, step.after, strict=True)
        rows = [
            [world.label(cell), _(colour), *map(figure, values)]
            for cell, (colour, values) in enumerate(zip(world.cells, columns, strict=True))
        ]
        return [*blocks, working.total(step), Table(header, rows, 2)]
    if isinstance(step.action, Move) and step.action != Move():
        blocks += [working.arithmetic(world, step, cell) for cell in range(world.size)]
    return blocks


def _belief(world: World, belief: Values, title: str) -> Table:
    return _by_cell(world, list(map(figure, belief)), title)


def _by_cell(world: World, entries: list[str], title: str) -> Table:
    if world.width <= _PAGE_COLUMNS:
        return laid_out(world, entries, title)
    rows = [[world.label(cell), entry] for cell, entry in enumerate(entries)]
    return Table([_("Cell"), title], rows, 1)
