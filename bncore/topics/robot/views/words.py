"""What the robot's colours, steps and worlds are called."""

from bncore.errors import N_
from bncore.toolkit.documents.i18n import _
from bncore.topics.robot.filter import Run
from bncore.topics.robot.script import heading
from bncore.topics.robot.world import Action, Kidnap, Sense

SIGNS = {"red": "●", "green": "▲", "blue": "■", "yellow": "★", "door": "∩", "wall": "≡"}
WORLDS = {
    "ring": N_("Ring: red, then red"),
    "red-then-green": N_("Ring: red, then green"),
    "hallway": N_("Hallway with doors"),
    "grid": N_("Grid"),
}
_MOVES = {
    "right": N_("Move right {cells}"),
    "left": N_("Move left {cells}"),
    "up": N_("Move up {cells}"),
    "down": N_("Move down {cells}"),
}


def colour_name(colour: str) -> str:
    return f"{SIGNS[colour]} {_(colour)}"


def action_name(action: Action) -> str:
    if isinstance(action, Sense):
        return _("Sense {colour}").format(colour=_(action.colour))
    if isinstance(action, Kidnap):
        return _("Kidnap")
    way, cells = heading(action)
    return _(_MOVES[way]).format(cells=cells) if cells else _("Stay")


def step_name(run: Run, step: int) -> str:
    return f"{step}. {action_name(run.steps[step - 1].action)}" if step else _("Start")
