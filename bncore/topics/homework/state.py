"""The assignment being set, the one being answered, and a student's answers to all of them."""

from dataclasses import dataclass, field, replace
from typing import Literal

from bncore import limits
from bncore.topics.homework.assignment import Assignment, Item, check_length, damaged, normalised
from bncore.topics.homework.files import HandIn

Stage = Literal["set", "hand-out", "mark"]
_PARTS = 26  # of one task
_TEXT_CHARACTERS = 5 * limits.CALCULATION_CHARACTERS  # too long an answer stays, to be shortened


@dataclass(frozen=True)
class Answer:
    texts: tuple[str, ...] = ()  # for each part of a task
    identifier: str = ""  # whose numbers it was typed for

    def __post_init__(self) -> None:
        for text in (*self.texts, self.identifier):
            check_length(text, _TEXT_CHARACTERS)
        if len(self.texts) > _PARTS:
            raise damaged()


@dataclass(frozen=True)
class HomeworkScene:
    draft: Assignment = field(default_factory=Assignment)  # the lecturer's
    stage: Stage = "set"
    given: Assignment | None = None  # while there is one, the page is the student's
    name: str = ""
    identifier: str = ""
    answers: dict[str, Answer] = field(default_factory=dict)  # by each task's key, the latest last

    def __post_init__(self) -> None:
        for text in self.name, self.identifier:
            check_length(text, limits.NAME_CHARACTERS)
        if len(self.answers) > limits.KEPT_ANSWERS:
            raise damaged()

    def answer(self, item: Item) -> Answer:
        return self.answers.get(item.key, Answer())


def text_of(texts: tuple[str, ...], place: int) -> str:
    return texts[place] if place < len(texts) else ""


def _latest(answers: dict[str, Answer]) -> dict[str, Answer]:
    return dict(list(answers.items())[-limits.KEPT_ANSWERS :])


def answered(part: HomeworkScene, item: Item, place: int, text: str) -> HomeworkScene:
    old = part.answer(item).texts
    texts = (text if n == place else text_of(old, n) for n in range(max(len(old), place + 1)))
    others = {key: answer for key, answer in part.answers.items() if key != item.key}
    return replace(
        part, answers=_latest(others | {item.key: Answer(tuple(texts), part.identifier)})
    )


def for_other_numbers(part: HomeworkScene, item: Item) -> bool:
    """Whether the identifier has changed since this task was answered."""
    answer = part.answer(item)
    changed = normalised(answer.identifier) != normalised(part.identifier)
    return item.varied and changed and any(answer.texts)


def hand_in(part: HomeworkScene, given: Assignment) -> HandIn:
    answers = {item.key: part.answer(item).texts for item in given.tasks}
    return HandIn(given.title, part.name.strip(), part.identifier.strip(), answers)


def linked(part: HomeworkScene) -> HomeworkScene:
    """A link is always for a student, and holds nobody's name or answers."""
    return HomeworkScene(given=part.given or (part.draft if part.draft.tasks else None))


def received(own: HomeworkScene, new: HomeworkScene) -> HomeworkScene:
    """Opening one assignment keeps the answers to the others, and a link finds its own again."""
    shown = {item.key for item in new.given.tasks} if new.given else set()
    opened = {key: answer for key, answer in new.answers.items() if key in shown}
    student = new if (opened or not own.identifier) and new.identifier else own
    return replace(
        new,
        draft=own.draft if new.given and own.draft != Assignment() else new.draft,
        name=student.name or new.name,
        identifier=student.identifier,
        answers=_latest(new.answers | own.answers | opened),
    )
