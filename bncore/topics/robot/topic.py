"""What the shell needs to know of this topic."""

from bncore.errors import N_
from bncore.toolkit.documents.document import Block, Sentence
from bncore.toolkit.documents.i18n import _
from bncore.toolkit.workspace.scene import Scene
from bncore.toolkit.workspace.topic import CORE, Topic
from bncore.topics.robot.exercises import KIND
from bncore.topics.robot.state import RobotScene, preset_of


def _help(_scene: Scene) -> list[Block]:
    return [
        Sentence(
            _("Sense and move, and watch the belief follow. Click a cell to see its arithmetic.")
        )
    ]


def _own_work(scene: Scene) -> str | None:
    part = scene[ROBOT]
    if preset_of(part) and part.driven is None:
        return None
    return _("A world of {columns} × {rows}").format(
        columns=part.world.width, rows=part.world.height
    )


ROBOT: Topic[RobotScene] = Topic(
    "robot",
    N_("Robot"),
    CORE,
    RobotScene,
    _help,
    "style.css",
    (KIND,),
    view_fields=("step", "cell", "revealed", "looking_back"),
    own_work=_own_work,
)
