"""What the open network is called and what is told of it, in the reader's language.

An example's words are not in its network, so that links can name it and it can be translated.
"""

from bncore import examples
from bncore.toolkit.documents.i18n import LANGUAGES, _
from bncore.toolkit.stories.texts import STORIES
from bncore.toolkit.workspace.scene import Scene


def title(scene: Scene) -> str:
    """Empty if the network has none."""
    named = scene.example in STORIES and scene.network.name == scene.example
    return _(STORIES[scene.example].title) if named else scene.network.name


def story(scene: Scene) -> str:
    told = scene.example in STORIES and not scene.network.description
    return _(STORIES[scene.example].setting) if told else scene.network.description


def question(scene: Scene) -> str:
    """The example's own question, for as long as it is the one being asked."""
    if scene.example not in STORIES or scene.network.description:
        return ""
    versions = (examples.get(scene.example, language) for language in LANGUAGES)
    asked = any((one.query, one.evidence) == (scene.query, scene.evidence) for one in versions)
    return _(STORIES[scene.example].question) if asked else ""


def abridged(text: str, most: int = 200) -> str:
    """A file's own description, cut to about two lines."""
    short = " ".join(text[: 10 * most].split())
    return short if len(short) <= most else f"{short[:most].rstrip()}…"
