"""What comes back when a lesson is left: the visitor's own scene, and their Undo."""

from dataclasses import replace

from bncore import limits
from bncore.shell.topics import TOPICS
from bncore.toolkit.lessons.playing import with_playing
from bncore.toolkit.workspace import history
from bncore.toolkit.workspace.history import History
from bncore.toolkit.workspace.scene import Scene, reopened
from bncore.toolkit.workspace.topic import CLASS

# Progress, scores, homework and the lesson being built stay the visitor's while a lesson plays.
RECORDS = tuple(topic for topic in TOPICS if topic.section == CLASS)


def after_lesson(own: Scene, now: Scene) -> Scene:
    """The scene from before the lesson, with the records as they are now."""
    pages = [topic.address for topic in RECORDS]
    refused = (
        *(entry for entry in own.refused if entry.page not in pages),
        *(entry for entry in now.refused if entry.page in pages),
    )
    parts = {**own.parts, **{topic: now[topic] for topic in RECORDS}}
    scene = replace(own, parts=parts, refused=refused[-limits.TYPED_ENTRIES :])
    return reopened(with_playing(scene, None), ())


def undo_after_lesson(steps: History, own: Scene, now: Scene) -> History:
    """An Undo from before the lesson must not take back what was recorded during it."""
    changed = {topic: now[topic] for topic in history.changed_topics(own, now) if topic in RECORDS}
    return history.mapped(steps, lambda scene: replace(scene, parts={**scene.parts, **changed}))
