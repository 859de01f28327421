"""The tokenizer of the text formats: it cuts at signs, and steps over strings and comments.

Every pattern here is possessive or anchored, so that time grows in line with the text.
"""

import re
from array import array
from functools import cache
from itertools import islice

from bncore import limits
from bncore.errors import N_, Error, TooLarge
from bncore.model.numbers import parse_literal

# Before Python 3.11.5, a possessive group stays wherever its last try failed, as in the middle of
# a lookahead. A last alternative that fails at once brings it back.
FAIL = "(?!)"
C_COMMENT = r"//[^\n]*+|/\*(?:[^*]++|\*(?!/))*+(?:\*/)?"
PERCENT_COMMENT = r"%[^\n]*+"
PLAIN_STRING = r'"[^"]*+"'
ESCAPED_STRING = r'"(?:[^"\\]++|\\.)*+"'

_CHUNK = re.compile(r".{1,65536}\S*", re.DOTALL)
_COORDINATE = re.compile(r"-?\d+\.?\d*(?:[eE][+-]?\d+)?")
_SEPARATORS = str.maketrans(",()", "   ")


def at(line: int, error: Error) -> Error:
    """The same refusal, with the line that it is about."""
    return type(error)(N_("Line {line}: {cause}"), line=line, cause=error.message)


def excerpt(text: str) -> str:
    """The start of some text on one line, for a message."""
    start = " ".join(text.strip()[:200].split())
    return start if len(start) <= 40 else start[:40] + "…"


def expected(line: int, wanted: str, found: str) -> Error:
    if found.strip():
        template = N_("“{wanted}” should come here, but there is “{found}”. Correct that.")
    else:
        template = N_("“{wanted}” is missing. Check that the file is complete.")
    return at(line, Error(template, wanted=wanted, found=excerpt(found)))


def check_items(line: int, count: int, depth: int = 0) -> None:
    if count > limits.FILE_ITEMS:
        template = N_("The file has more than {limit:,} entries. Use a smaller network.")
        raise at(line, TooLarge(template, limit=limits.FILE_ITEMS))
    if depth > limits.FILE_NESTING:
        template = N_("The file nests more than {limit} levels deep. Check its brackets and tags.")
        raise at(line, TooLarge(template, limit=limits.FILE_NESTING))


class Scanner:
    """A place in a text. `line` is where the piece that was last returned starts."""

    def __init__(self, text: str, comment: str, string: str, line: int = 1) -> None:
        self._text, self._comment, self._string = text, comment, string
        self._position = self._counted = 0
        self._gap, self._aside = _asides(comment, string)
        self.line = line

    def more(self) -> bool:
        """Step over blanks and comments, and say whether anything is left."""
        if not 0 < self._counted == self._position:  # or else it is already past them
            self._position = end_of(self._gap, self._text, self._position)
            self.line += self._text.count("\n", self._counted, self._position)
            self._counted = self._position
        return self._position < len(self._text)

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Match what comes next and, if it matches, move past it."""
        self.more()
        if found := pattern.match(self._text, self._position):
            self._position = found.end()
        return found

    def unexpected(self, wanted: str) -> Error:
        return expected(self.line, wanted, self._text[self._position :][:60].partition("\n")[0])

    def until(self, signs: str) -> tuple[str, str]:
        """The text before the next of these signs, without comments, and that sign.

        The first sign is the one to ask for if the text ends instead.
        """
        place, sign = self.skip(signs)
        return self.piece(place), sign

    def skip(self, signs: str) -> tuple[slice, str]:
        """As `until`, but with only the place of the text, for a `piece` that is read later."""
        self.more()
        end = end_of(_piece(signs, self._comment, self._string), self._text, self._position)
        place, sign = slice(self._position, end), self._text[end : end + 1]
        if not sign or sign == '"':
            raise expected(self.line, sign or signs[0], "")
        self._position = end + 1
        return place, sign

    def piece(self, place: slice) -> str:
        piece = self._text[place]
        if "/" in piece or "%" in piece:
            piece = self._aside.sub(lambda found: found[1] or blank(found), piece)
        return piece


def blank(found: re.Match[str]) -> str:
    """What replaces a comment, so that line numbers stay true."""
    return "\n" * found[0].count("\n") or " "


def end_of(pattern: re.Pattern[str], text: str, start: int) -> int:
    found = pattern.match(text, start)
    assert found  # these patterns match the empty text too
    return found.end()


@cache
def _asides(comment: str, string: str) -> tuple[re.Pattern[str], re.Pattern[str]]:
    return re.compile(rf"(?:\s++|{comment})*+"), re.compile(rf"({string})|{comment}", re.DOTALL)


@cache
def _piece(signs: str, comment: str, string: str) -> re.Pattern[str]:
    plain = f'[^{re.escape(signs)}"/%]++'
    return re.compile(rf"(?:{plain}|{string}|{comment}|[/%]|{FAIL})*+", re.DOTALL)


@cache
def _item(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.DOTALL)


def words(line: int, text: str, pattern: str = r"\S+", most: int = limits.NODES) -> list[str]:
    """The items of a list, which is refused before a very long one takes up memory."""
    items = _item(pattern)
    if len(text) <= most:
        return items.findall(text)
    found = [item[0] for item in islice(items.finditer(text), most + 1)]
    if len(found) > most:
        template = N_("This list has more than {limit:,} items. Use a smaller network.")
        raise at(line, TooLarge(template, limit=most))
    return found


def numbers(line: int, name: str, text: str) -> "array[float]":
    """The numbers of a node's table. Commas and round brackets only separate them."""
    values = array("d")
    for chunk in _CHUNK.findall(text.translate(_SEPARATORS)):
        try:
            if "_" in chunk:  # float() reads 0_1 as 1
                raise ValueError
            values.fromlist(list(map(float, chunk.split())))
        except ValueError:
            for offset, row in enumerate(chunk.split("\n")):
                values.extend(_typed(line + offset, name, word) for word in row.split())
        if len(values) > limits.TABLE_CELLS:
            template = N_("The table of “{name}” has more than {limit:,} numbers. Make it smaller.")
            raise at(line, TooLarge(template, name=name, limit=limits.TABLE_CELLS))
        line += chunk.count("\n")
    return values


def _typed(line: int, name: str, word: str) -> float:
    """A number as people type it, such as 1/3."""
    try:
        sign = -1 if word[0] in "-−" else 1  # a utility may be negative
        return sign * float(parse_literal(word[sign < 0 :]))
    except Error as error:
        template = N_("In the table of “{name}”: {cause}")
        raise at(line, Error(template, name=name, cause=error.message)) from None


def whole_numbers(line: int, text: str) -> list[int]:
    found = words(line, text, r"[^\s,;]+")
    for word in found:
        if not word.isdecimal() or len(word) > 18:
            template = N_("“{text}” should be a count or an index. Write a whole number there.")
            raise at(line, Error(template, text=excerpt(word)))
    return [int(word) for word in found]


def coordinates(text: str) -> list[float]:
    """The first few numbers of a position."""
    return [float(number) for number in _COORDINATE.findall(text[:200])]


def unescaped(text: str) -> str:
    """Undo backslash escapes. A backslash at the end of a line joins it to the next."""
    meanings = {"n": "\n", "r": "\r", "t": "\t", '"': '"', "\\": "\\", "\n": ""}
    return re.sub(r'\\([nrt"\\]|\n\t*)', lambda found: meanings[found[1][0]], text)


def escaped(text: str) -> str:
    return text.replace("\\", r"\\").replace("\n", r"\n").replace("\r", r"\r")
