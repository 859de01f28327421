"""The commands `exercises` and `mark`."""

import argparse

from bncore.errors import N_, Error
from bncore.shell.topics import BLANK
from bncore.toolkit.documents import i18n
from bncore.toolkit.marking import sheets
from bncore.topics.homework import commands as homework


def exercises(arguments: argparse.Namespace) -> None:
    kind, level, form = arguments.kind, arguments.level, arguments.format
    for part in sheets.PARTS:
        with i18n.speaking(arguments.language):
            text = sheets.text(
                part, BLANK.exercises[kind], level, arguments.seed, arguments.count, form
            )
        path = arguments.out / sheets.file_name(part, kind, level, form)
        try:
            arguments.out.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text.encode())
        except OSError as error:
            template = N_("The file “{path}” cannot be written: {cause}. Check the path.")
            raise Error(template, path=str(path), cause=error.strerror) from None
        print(path)


def mark(arguments: argparse.Namespace) -> None:
    with i18n.speaking(arguments.language):
        homework.mark(arguments.assignment, arguments.hand_ins, arguments.out, BLANK)
