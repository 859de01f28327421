"""The lesson file: a lesson's fields as JSON, with each scene written out in the scene format.

A value equal to its default is left out, so the defaults are part of the format.
"""

import re
from dataclasses import fields
from typing import Any

import msgspec

from bncore import limits
from bncore.errors import N_, Error
from bncore.toolkit.lessons.lesson import Lesson, Step, shown, too_large, words
from bncore.toolkit.workspace import stored
from bncore.toolkit.workspace.scene import Scene

FORMAT = "bayes-workbench-lesson"
VERSION = 1
ENDING = ".lesson.json"
MOST_BYTES = 16 * limits.LESSON_CHARACTERS  # room for indenting


def name(lesson: Lesson) -> str:
    """For its files, without an ending.

    >>> name(Lesson("Week 3: ../贝叶斯?")), name(Lesson())
    ('Week-3-贝叶斯', 'lesson')
    """
    return "-".join(re.findall(r"\w+", words(lesson.title)))[:60] or "lesson"


def write(lesson: Lesson) -> bytes:
    """One step a line."""
    about = {"format": FORMAT, "version": VERSION, **stored.plain(lesson)}
    steps = [step | {"scene": stored.parsed(step["scene"])} for step in about.pop("steps", [])]
    lines = b",\n".join(map(msgspec.json.encode, steps))
    return msgspec.json.encode(about)[:-1] + b',"steps":[\n' + lines + b"\n]}\n"


def _data(text: bytes) -> dict[str, Any] | None:
    try:
        data = stored.parsed(text.removeprefix(b"\xef\xbb\xbf"))
    except Error:
        return None
    return data if isinstance(data, dict) and data.get("format") == FORMAT else None


def is_lesson(text: bytes) -> bool:
    return len(text) <= MOST_BYTES and _data(text) is not None


def _check_known(data: dict[str, Any], kind: type) -> None:
    if unknown := data.keys() - {field.name for field in fields(kind)}:
        raise _newer(min(unknown)[:40])


def _lesson(data: dict[str, Any]) -> Lesson:
    _check_known(data, Lesson)
    steps = msgspec.convert(data.get("steps", []), list[dict[str, Any]])
    for step in steps:
        _check_known(step, Step)
        step["scene"] = msgspec.json.encode(step.get("scene")).decode()
    return msgspec.convert(data | {"steps": steps}, Lesson)


def read(text: bytes, blank: Scene) -> Lesson:
    """Every step is tried now, so that none fails in front of a class."""
    if len(text) > MOST_BYTES:
        raise too_large()
    if (data := _data(text)) is None or "version" not in data:
        raise Error(N_("This is not a whole lesson file. Download it again from the Teach page."))
    del data["format"]
    if (version := data.pop("version")) != VERSION:
        raise _newer(f"version {version}"[:40])
    try:
        lesson = _lesson(data)
    except (msgspec.ValidationError, RecursionError) as error:
        template = N_("The lesson is damaged ({cause}). Ask for it to be shared again.")
        raise Error(template, cause=str(error)[:200]) from None
    for number, step in enumerate(lesson.steps, 1):
        try:
            shown(step, blank)
        except Error as error:
            template = N_("Step {number} of the lesson cannot be opened. {reason}")
            raise Error(template, number=number, reason=error.message) from None
    return lesson


def _newer(cause: str) -> Error:
    return Error(
        N_("The lesson uses “{cause}”, which this copy of the app lacks. Open it in a newer copy."),
        cause=cause,
    )
