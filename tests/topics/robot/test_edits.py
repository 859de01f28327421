import pytest

from bncore.errors import Error
from bncore.topics.robot import edits
from bncore.topics.robot.world import World


def test_recolouring_goes_round_the_colours():
    world = edits.with_colours(World(), ["red", "green", "blue"])
    once = edits.recoloured(world, 0)
    assert once.cells == ("blue", "red", "red", "green", "green")
    assert edits.recoloured(edits.recoloured(once, 0), 0) == world


def test_resizing_keeps_colours_and_start_weights():
    world = edits.resized(World(start=(5, 4, 3, 2, 1)), height=2, width=2)
    assert world.rows == (("green", "red"), ("green", "green"))
    assert world.start == (5, 4, 1, 1)


def test_losing_the_only_start_cell_gives_a_uniform_start():
    assert edits.resized(edits.starting_in(World(), 4), width=3).start == ()


def test_start_weights_as_typed():
    typed = {(0, 0): "1/4", (0, 1): "", (0, 2): "50%", (0, 3): "0,5"}
    assert edits.with_start_weights(World(), typed).start == (0.25, 0, 0.5, 0.5, 1)
    with pytest.raises(Error, match="reach past"):
        edits.with_start_weights(World(), {(1, 0): "1"})


def test_the_sensors_table_follows_the_colours():
    world = edits.with_sensor_rows(edits.with_sensor_table(World(), True), {0: (0.6, 0.4)})
    assert world.sensor == ((0.6, 0.4), (0.25, 0.75))
    more = edits.with_colours(world, ["green", "blue", "red"])
    assert more.sensor == ((0.75, 0, 0.25), (0.2, 0.6, 0.2), (0.4, 0, 0.6))
    assert edits.with_colours(more, ["red", "green"]) == world
