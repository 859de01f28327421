"""The open scene's run, computed once for everyone."""

from collections.abc import Callable
from typing import TypeVar

from bncore.toolkit.widgets import state, work
from bncore.topics.robot import filter as robot_filter
from bncore.topics.robot import state as robot
from bncore.topics.robot.filter import Run, fits_fractions
from bncore.topics.robot.smoothing import look_back
from bncore.topics.robot.state import RobotScene
from bncore.topics.robot.topic import ROBOT
from bncore.topics.robot.views.moment import Moment

T = TypeVar("T")
_HEAVY_VALUES = 20_000
_STEP_BYTES = 1_000
_VALUE_BYTES = 400  # a belief and a product as Decimals, and a share of the transitions
_FRACTION_BYTES = 1_500


def too_large_for_fractions(scene: RobotScene) -> bool:
    return state.scene().exact and not fits_fractions(scene.world, len(robot.actions(scene)))


def _computed(compute: Callable[..., T], scene: RobotScene) -> T:
    world, actions = scene.world, robot.actions(scene)
    exact = state.scene().exact and not too_large_for_fractions(scene)
    values = world.size * (len(actions) + 1)
    size = values * (_FRACTION_BYTES if exact else _VALUE_BYTES) + len(actions) * _STEP_BYTES

    def make() -> T:
        with work.heavy(values * (20 if exact else 1) > _HEAVY_VALUES):
            return compute(world, actions, exact=exact)

    return work.cached((compute, world, actions, exact), make, lambda _value: size)


def run_of(scene: RobotScene) -> Run:
    return _computed(robot_filter.run, scene)


def moment() -> Moment:
    scene = state.part(ROBOT)
    run = run_of(scene)
    journey = robot.journey(scene) if scene.revealed else None
    smoothing = _computed(look_back, scene) if scene.looking_back else None
    return Moment(run, robot.current_step(scene, run), scene.cell, journey, smoothing)
