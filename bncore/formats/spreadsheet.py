"""CSV that opens right in a spreadsheet, and the door by which users' text enters one."""

import csv
import io
from collections.abc import Iterable

_FORMULA_STARTS = tuple("=+-@＝＋－＠")


def text_cell(text: str) -> str:
    """A leading apostrophe keeps text from being run as a formula.

    >>> [text_cell(text) for text in ("=1+1", "rain")]
    ["'=1+1", 'rain']
    """
    risky = text.lstrip().startswith(_FORMULA_STARTS) or text.startswith(("\t", "\r"))
    return f"'{text}" if risky else text


def csv_text(rows: Iterable[Iterable[str | float]]) -> str:
    """Give numbers as numbers. The byte-order mark is what makes Excel read UTF-8."""
    text = io.StringIO()
    # Quoted, a name stays one cell where the spreadsheet splits at ";" too.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([text_cell(c) if isinstance(c, str) else c for c in row] for row in rows)
    return "\ufeff" + text.getvalue()


def csv_bytes(rows: Iterable[Iterable[str | float]]) -> bytes:
    return csv_text(rows).encode(errors="replace")
