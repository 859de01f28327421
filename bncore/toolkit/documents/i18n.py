"""Translation. The language belongs to the running context, never to the process."""

import gettext
import io
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

from babel.messages import Catalog, mofile, pofile

from bncore.errors import Error, Message

LANGUAGES = {"en": "English", "zh": "简体中文"}
language: ContextVar[str] = ContextVar("language", default="en")
_PACKAGE = Path(__file__).parents[2]


@cache
def _catalogue(code: str) -> gettext.NullTranslations:
    if code == "en":
        return gettext.NullTranslations()
    whole, compiled = Catalog(locale=code), io.BytesIO()
    for path in sorted(_PACKAGE.rglob(f"{code}.po")):  # each folder keeps its own sentences
        with path.open("rb") as source:
            for message in pofile.read_po(source):
                if message.id and message.string:
                    whole.add(message.id, message.string)
    mofile.write_mo(compiled, whole)
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)


def _(text: str) -> str:
    return _catalogue(language.get()).gettext(text)


def ngettext(one: str, many: str, count: int) -> str:
    return _catalogue(language.get()).ngettext(one, many, count)


def say(message: Message | Error) -> str:
    """A message from a lower layer, in the reader's language."""
    return (message.message if isinstance(message, Error) else message).render(_)


@contextmanager
def speaking(code: str) -> Iterator[None]:
    token = language.set(code)
    try:
        yield
    finally:
        language.reset(token)
