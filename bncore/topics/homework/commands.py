"""What the command `mark` does."""

import sys
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from bncore import limits
from bncore.errors import N_, Error, TooLarge, some
from bncore.formats import disk
from bncore.toolkit.documents.export import static
from bncore.toolkit.documents.i18n import say
from bncore.toolkit.workspace.scene import Scene
from bncore.topics.homework import files, roll, uploads
from bncore.topics.homework.posing import Poser
from bncore.topics.homework.uploads import File
from bncore.topics.homework.views import results, sheets

_STEPS = 10  # lines of progress


def _content(path: Path) -> bytes:
    try:
        return disk.read(path, limits.FILE_BYTES)
    except TooLarge:
        template = N_("This file has more than {limit} MB. If it is a ZIP, unpack it first.")
        raise Error(template, limit=limits.FILE_BYTES // 2**20) from None


def results_in(out: Path) -> list[Path]:
    """The files that marking may replace."""
    named = (out / name for name in (results.GRADEBOOK, results.SUMMARY, results.COURSE))
    return [*named, *(out / results.FEEDBACK).glob("*.html")]


def _paths(given: Sequence[Path], out: Path) -> Iterator[Path]:
    """The files in a folder too, less the results of an earlier run."""
    ours = set(results_in(out.resolve()))
    for path in given:
        for found in sorted(filter(Path.is_file, path.rglob("*"))) if path.is_dir() else [path]:
            if not (found.resolve() in ours or uploads.is_clutter(found.as_posix())):
                yield found


def _files(given: Sequence[Path], out: Path) -> list[File]:
    found: list[File] = []
    for path in _paths(given, out):
        try:
            new = uploads.unpacked(str(path), _content(path))
        except Error as error:
            new = [File(str(path), refusal=error.message)]
        found = uploads.joined(found, new)
    return found


def _write(out: Path, name: str, content: bytes) -> None:
    with disk.writing(path := out / name):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)


def _progress(shown: set[int], fraction: float) -> None:
    if (step := int(fraction * _STEPS)) not in shown:
        shown.add(step)
        print(f"bncore: marking: {fraction:.0%}", file=sys.stderr)


def _line(text: str) -> str:
    """A student's text must not steer the terminal."""
    return "".join(letter if letter.isprintable() else " " for letter in text)


def _note(text: str) -> None:
    print(_line(f"bncore: note: {text}"), file=sys.stderr)


def mark(
    assignment_path: Path,
    hand_ins: Sequence[Path],
    out: Path,
    topics: Scene,
    gradebook: Path | None = None,
    column: str | None = None,
) -> None:
    assignment = files.read_assignment(_content(assignment_path))
    title = sheets.title(assignment)
    course = roll.read(_content(gradebook)) if gradebook else None
    if course and column:
        course.place(column)  # so that a mistyped one is refused before the work
    given, progress = _files(hand_ins, out), partial(_progress, {0})
    found = results.write_all(assignment, given, Poser(topics), progress, partial(_write, out))
    for note in found.notes:
        _note(f"{note.file}: {say(note.message)}")
    if found.others:
        _note(results.others(some(found.others)))
    if not found.students:
        raise Error(N_("No hand-in could be marked. Check the assignment and the files."))
    print(static.text(results.headline(assignment, found).body))
    for slip, count in found.slips:
        print(f"  {results.slip_count(slip, count, len(found.settled))}")
    for name in results.GRADEBOOK, results.SUMMARY, results.FEEDBACK:
        print(out / name)
    if course:
        done = roll.filled(
            course, assignment, found, column or roll.column_for(course, title), title
        )
        _write(out, results.COURSE, done.content)
        print(out / results.COURSE)
        for message in done.headline, *done.notes:
            _note(say(message))
