"""The list of a lesson's steps."""

from bncore.errors import Error
from bncore.toolkit.documents.document import Inline, Mark, Pick, Table
from bncore.toolkit.documents.i18n import _
from bncore.toolkit.lessons.lesson import Step, words
from bncore.toolkit.workspace import stored
from bncore.toolkit.workspace.scene import Scene
from bncore.topics.teach.state import TeachScene

_SHOWN = 70  # characters of a caption


def _page(step: Step, scene: Scene) -> str:
    """A step from a link has not been checked, and can still be removed if it is damaged."""
    try:
        page = stored.parsed(step.scene).get("page", "network")
    except (Error, AttributeError):
        return "?"
    return next((_(topic.title) for topic in scene.parts if topic.address == page), "?")


def _about(step: Step, scene: Scene) -> Inline:
    caption = " ".join(words(step.caption).split())
    caption = caption[:_SHOWN] + "…" * (len(caption) > _SHOWN)
    kind = _("question") if step.choices else _("answer hidden") if step.hidden else ""
    return (
        Mark(_page(step, scene), "strong"),
        Mark(f" · {kind}", "muted") if kind else "",
        "\n",
        caption or Mark(_("No caption yet"), "muted"),
    )


def steps(part: TeachScene, scene: Scene) -> Table:
    rows: list[list[Inline]] = []
    for place, step in enumerate(part.lesson.steps):
        actions = (
            ("↑", "up", _("Move step {number} up")),
            ("↓", "down", _("Move step {number} down")),
            ("✕", "remove", _("Remove step {number}")),
        )
        buttons = tuple(
            Pick(sign, f"{verb} {place}", label=label.format(number=place + 1), button=True)
            for sign, verb, label in actions
        )
        about = Pick(_about(step, scene), f"edit {place}", pressed=place == part.place)
        rows.append([str(place + 1), Mark(about) if place == part.place else about, buttons])
    return Table(["", _("Step"), ""], rows, 1)
