"""The robot's belief in a cell as homework."""

from dataclasses import replace
from functools import partial

from bncore.errors import N_, Error, Message
from bncore.toolkit.documents.i18n import _
from bncore.toolkit.marking import variation
from bncore.toolkit.marking.dice import Dice
from bncore.toolkit.marking.questions import Question, Questions, check_size, led_by
from bncore.toolkit.marking.tasks import Exercise
from bncore.toolkit.weights import sums_to_one
from bncore.toolkit.workspace.scene import Scene
from bncore.topics.robot.exercises import RobotExercise, pose
from bncore.topics.robot.filter import run
from bncore.topics.robot.state import RobotScene, actions, current_step
from bncore.topics.robot.views.moment import Moment
from bncore.topics.robot.world import Action, World

_STORY = Message(N_("A robot knows its map, but not which cell it is in."))


def _varied_weights(dice: Dice, weights: tuple[float, ...]) -> tuple[float, ...]:
    if sums_to_one(weights):
        return variation.row(dice, weights)
    return tuple(
        variation.chance(dice, weight) if weight <= 1 else variation.count(dice, weight)
        for weight in weights
    )


def _varied(dice: Dice, world: World) -> World:
    chances = float(world.as_told), world.short, world.far, world.stuck
    _as_told, short, far, stuck = variation.row(dice, chances)
    weights = _varied_weights(dice, (world.hit, world.miss))
    vary = _varied_weights if world.sensor_weights else variation.row
    sensor = tuple(vary(dice, row) for row in world.sensor)
    # A move that never lands as told must keep slips that add up to exactly 1.
    world = replace(world, short=short, far=far, stuck=stuck) if world.as_told else world
    return replace(world, hit=weights[0], miss=weights[1], sensor=sensor)


def _pose(world: World, steps: tuple[Action, ...], cell: int, dice: Dice | None) -> Exercise:
    world = world if dice is None else _varied(dice, world)
    return pose(RobotExercise(_STORY, world, steps, ((len(steps), cell),)))


def questions(_scene: Scene, part: RobotScene) -> Questions:
    """About the step on screen or, before the first step, about the last."""
    world, whole = part.world, run(part.world, actions(part))
    if not (step := current_step(part, whole) or len(whole.steps)):
        raise Error(N_("The robot has taken no step yet. Let it sense or move first."))
    check_size(world.size * step)
    words, steps = _("the belief in cell {cell} after step {number}"), whole.actions[:step]
    found = {
        str(cell): Question(
            words.format(cell=label, number=step), partial(_pose, world, steps, cell)
        )
        for cell, label in enumerate(world.labels)
    }
    return led_by(str(Moment(whole, step, part.cell).cell), found)
