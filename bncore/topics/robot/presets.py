"""The robot's built-in worlds, each with a script.

Links may leave out the ring, which is the default, so it must never change.
"""

import json
from dataclasses import dataclass
from importlib.resources import files
from typing import Any

from bncore.topics.robot.world import World


@dataclass(frozen=True)
class Preset:
    world: World
    script: str


def _preset(data: dict[str, Any]) -> Preset:
    rows = tuple(tuple(row.split()) for row in data["rows"])
    colours = tuple(data.get("colours", World.colours))
    return Preset(World(rows, colours, **data["world"]), "\n".join(data["script"]))


_TEXT = files(__package__).joinpath("presets.json").read_text(encoding="utf-8")
PRESETS = {name: _preset(data) for name, data in json.loads(_TEXT).items()}
