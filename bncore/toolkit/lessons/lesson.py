"""A lesson: scenes in a row, each with its words."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from bncore import limits
from bncore.errors import N_, Error, TooLarge
from bncore.toolkit.documents.i18n import language
from bncore.toolkit.workspace import stored
from bncore.toolkit.workspace.scene import Scene
from bncore.toolkit.workspace.stored import Shared

Text = str | dict[str, str]  # for every reader, or by the code of each language
# These pages hold a viewer's own records, which a step must not replace.
NO_STEPS_ON = ("course", "teach", "homework")


def words(text: Text) -> str:
    """In the reader's language, or else the first one.

    >>> words({"zh": "雨", "en": "Rain"}), words({"zh": "雨"}), words("Rain")
    ('Rain', '雨', 'Rain')
    """
    if isinstance(text, str):
        return text
    return text.get(language.get(), next(iter(text.values()), ""))


def rewritten(text: Text, new: str) -> Text:
    """With new words in the reader's language."""
    return new if isinstance(text, str) else {**text, language.get(): new}


def _versions(*texts: Text) -> Iterator[str]:
    for text in texts:
        yield from [text] if isinstance(text, str) else (*text, *text.values())


def check_length(limit: int, *texts: Text) -> None:
    if any(len(version) > limit for version in _versions(*texts)):
        raise TooLarge(N_("This text may have {limit:,} characters. Shorten it."), limit=limit)


@dataclass(frozen=True)
class Step:
    scene: str  # in the scene format, as text, so that saving it at every click costs little
    caption: Text = ""
    hidden: bool = False  # the page's answers wait to be revealed
    choices: tuple[Text, ...] = ()  # for a question, which the caption asks
    right: int | None = None  # the place of the right choice, from 0; a poll has none
    explanation: Text = ""  # shown with the answer

    def __post_init__(self) -> None:
        check_length(limits.CAPTION_CHARACTERS, self.caption, self.explanation)
        check_length(limits.LESSON_LINE_CHARACTERS, *self.choices)
        if len(self.choices) > limits.LESSON_CHOICES:
            template = N_("A question has at most {limit} choices. Remove some.")
            raise TooLarge(template, limit=limits.LESSON_CHOICES)
        if self.right is not None and not 0 <= self.right < len(self.choices):
            raise Error(N_("The right choice must be one of the choices, counted from 0."))

    @property
    def waits(self) -> bool:
        """Whether it opens with its answer hidden."""
        return self.hidden or bool(self.choices)

    @property
    def size(self) -> int:
        return sum(map(len, _versions(self.scene, self.caption, self.explanation, *self.choices)))


@dataclass(frozen=True)
class Lesson:
    title: Text = ""
    summary: Text = ""  # a line for a list of lessons
    steps: tuple[Step, ...] = ()

    def __post_init__(self) -> None:
        check_length(limits.LESSON_LINE_CHARACTERS, self.title, self.summary)
        size = sum(map(len, _versions(self.title, self.summary)))
        size += sum(step.size for step in self.steps)
        if len(self.steps) > limits.LESSON_STEPS or size > limits.LESSON_CHARACTERS:
            raise too_large()

    def with_step(self, place: int, step: Step) -> "Lesson":
        """In place of the one that is there, or after the last."""
        return replace(self, steps=(*self.steps[:place], step, *self.steps[place + 1 :]))


def too_large() -> Error:
    return TooLarge(
        N_(
            "A lesson holds at most {steps} steps and {characters:,} characters, with its "
            "networks. Split it in two, or use a smaller network."
        ),
        steps=limits.LESSON_STEPS,
        characters=limits.LESSON_CHARACTERS,
    )


def captured(scene: Scene, page: str) -> str:
    """What the page shows, for a step."""
    if scene.shows_network(page) and 4 * scene.network.cells > limits.LESSON_CHARACTERS:
        raise too_large()  # "0.0," is the least that a number takes
    return stored.write(stored.on_screen(scene, page)).decode()


def shown(step: Step, blank: Scene) -> Shared:
    """The step's scene. Of a whole scene file, only what its page shows is taken."""
    found = stored.read(step.scene.encode(), blank)
    if found.page in NO_STEPS_ON:
        raise Error(N_("A step cannot show the page “{page}”. Remove that step."), page=found.page)
    scene = stored.applied(blank, found)
    return stored.on_screen(scene, found.page, hide=step.waits)
