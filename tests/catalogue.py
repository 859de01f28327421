"""Brings the Chinese catalogues in line with the source: python -m tests.catalogue [FOLDER]

A sentence belongs to the nearest zh.po up the folder tree. One that another catalogue already has
takes its translation from there; `--fill FILE` takes more from JSON, as {"English": "中文"}.
"""

import argparse
import json
from pathlib import Path

from babel.messages import Catalog, extract, pofile

PACKAGE = Path(__file__).resolve().parent.parent / "bncore"
NAME = "zh.po"


def home(source):
    return next(folder / NAME for folder in source.parents if (folder / NAME).exists())


def sentences(folder=PACKAGE):
    """Each catalogue in the folder, with the sentences that its source holds."""
    found = {path: {} for path in sorted(folder.rglob(NAME))}
    for file, _line, message, *_ in extract.extract_from_dir(folder):
        found.get(home(folder / file), {})[message] = None
    return {path: list(messages) for path, messages in found.items()}


def entries(path):
    with path.open("rb") as source:
        return {message.id: message.string for message in pofile.read_po(source) if message.id}


def english(message):
    """Chinese has one plural form, which stands for the English plural."""
    return message if isinstance(message, str) else message[1]


def chinese(string):
    return string if isinstance(string, str) else string[0]


def update(folder, given):
    """Returns the sentences that still lack a translation."""
    pairs = (pair for path in PACKAGE.rglob(NAME) for pair in entries(path).items())
    known = {english(message): chinese(string) for message, string in pairs if chinese(string)}
    known, missing = known | given, []
    for path, messages in sentences(folder).items():
        catalogue = Catalog(locale="zh_Hans")
        for message in sorted(messages, key=english):
            text = known.get(english(message), "")
            catalogue.add(message, text if isinstance(message, str) else (text,)).flags.clear()
            missing += [] if text else [english(message)]
        with path.open("wb") as target:
            target.write(b'msgid ""\nmsgstr ""\n"Language: zh_Hans\\n"\n')
            target.write(b'"Content-Type: text/plain; charset=utf-8\\n"\n\n')
            pofile.write_po(target, catalogue, width=100, omit_header=True)
    return missing


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=PACKAGE)
    parser.add_argument("--fill", type=Path)
    arguments = parser.parse_args()
    given = json.loads(arguments.fill.read_bytes()) if arguments.fill else {}
    if missing := update(arguments.folder.resolve(), given):
        print(json.dumps(dict.fromkeys(missing, ""), indent=0, ensure_ascii=False))
