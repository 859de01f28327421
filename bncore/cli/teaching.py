"""The commands `exercises` and `mark`."""

import argparse
import secrets
from collections.abc import Mapping
from functools import partial
from itertools import chain, count
from pathlib import Path

from bncore import limits
from bncore.cli.networks import tell
from bncore.errors import N_, Error, Message
from bncore.formats import disk
from bncore.shell.topics import BLANK
from bncore.toolkit.documents import i18n
from bncore.toolkit.marking import sheets
from bncore.topics.homework import commands as homework


def exercises(arguments: argparse.Namespace) -> None:
    kind, level, form = arguments.kind, arguments.level, arguments.format
    seed = secrets.randbelow(limits.EXERCISE_SEED) if arguments.seed is None else arguments.seed
    with i18n.speaking(arguments.language):
        texts = {
            part: sheets.text(part, BLANK.exercises[kind], level, seed, arguments.count, form)
            for part in sheets.PARTS
        }
    with disk.writing(arguments.out):
        arguments.out.mkdir(parents=True, exist_ok=True)
        for path, content in _placed(arguments, texts).items():
            path.write_bytes(content)
            print(path)
    if arguments.seed is None:
        tell([Message(N_("For these exercises again, add --seed {seed}"), seed=seed)])


def _placed(arguments: argparse.Namespace, texts: Mapping[sheets.Part, str]) -> dict[Path, bytes]:
    """Under the first pair of names that replaces nothing: an earlier sheet may be handed out."""
    names = partial(
        sheets.file_name, kind=arguments.kind, level=arguments.level, form=arguments.format
    )
    pairs = (
        {arguments.out / names(part, name=tag): text.encode() for part, text in texts.items()}
        for tag in chain([""], (f"set{number}" for number in count(2)))
    )
    return next(pair for pair in pairs if not any(map(_holds_another, pair, pair.values())))


def _holds_another(path: Path, content: bytes) -> bool:
    return path.exists() and path.read_bytes() != content


def marked_files(arguments: argparse.Namespace) -> list[Path]:
    return homework.results_in(arguments.out)


def mark(arguments: argparse.Namespace) -> None:
    if arguments.column and not arguments.gradebook:
        raise Error(N_("--column names a column of the course's gradebook. Add --gradebook."))
    paths = arguments.assignment, arguments.hand_ins, arguments.out
    with i18n.speaking(arguments.language):
        homework.mark(*paths, BLANK, arguments.gradebook, arguments.column)
