"""Formulas as LaTeX mathematics that needs only amsmath, so that it can be pasted anywhere.

A formula is text with subscripts and fractions in it. Its signs, numbers and single letters become
mathematics, and whatever lies between them goes through `escape`, so a user's name stays text.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from bncore.toolkit.documents.document import Frac, Inline, Mark, Sub
from bncore.toolkit.documents.export.latex_escape import SYMBOLS, escape, room
from bncore.toolkit.documents.export.static import BOLD, slashed, text

_WIDEST_FRACTION = 70  # digits
_UNBROKEN = 30  # digits, past which a term or a name may be broken
_PIECE = 8  # letters of a long word

# While a line is read as a string, these stand for its parts. No text holds control characters.
_SUB, _FRAC, _BOLD = "\x01", "\x02", "\x03"
_SPACED = {"+": "+", "-": "-", "/": "/", ":": ":", "<": "<", ">": ">", "~": r"\sim", "*": "*"}
_SIGNS = SYMBOLS | {"|": r"\mid", "−": "-"} | {sign: sign for sign in "()[],=+/"}
_OPERATORS = {"Σ": r"\sum", "∑": r"\sum", "Π": r"\prod", "∏": r"\prod"}
_OPERATORS |= {"max": r"\max", "min": r"\min", "argmax": r"\arg\max", "log": r"\log", "ln": r"\ln"}
_BREAKS_AFTER = set("=+-−×·→<>≤≥≈∝∧∨")  # TeX finds these by itself
_TOKEN = re.compile(
    rf"(?P<part>[{_SUB}{_FRAC}{_BOLD}])|(?P<space> +)"
    r"|(?<![\w.])(?P<number>\d{1,3}(?:,\d{3})+|\d{1,24}(?:\.\d{1,24})?)(?:e(?P<power>-?\d+))?"
    r"(?![\w]|\.\d|-\w)"
    rf"|(?<= )(?P<spaced>[{re.escape(''.join(_SPACED))}])(?= )"
    rf"|(?P<sign>[{re.escape(''.join(_SIGNS))}])"
    rf"|(?P<word>[^ {_SUB}{_FRAC}{_BOLD}{re.escape(''.join(_SIGNS))}]+)",
    re.ASCII,
)
_INSIDE = r"(?:[^()]|\([^()]*\))*"
_TERM = re.compile(
    rf"(?:(?<![A-Za-z\d])[PW]|{_SUB})\({_INSIDE}\)|[{_SUB}{_FRAC}]|(?P<bold>{_BOLD})"
)
_COMMAND_END = re.compile(r"\\[A-Za-z]+$")


def _flat(part: Inline, parts: list[Inline]) -> str:
    """The line as one string. What each placeholder stands for is added to `parts`."""
    match part:
        case tuple():
            return "".join(_flat(piece, parts) for piece in part)
        case Frac(top, bottom) if max(room(text(top)), room(text(bottom))) > _WIDEST_FRACTION:
            return _flat(slashed(part), parts)
        case Mark(body, role) if role not in BOLD:
            return _flat(body, parts)
        case Sub() | Frac() | Mark():
            parts.append(part)
            return {Sub: _SUB, Frac: _FRAC, Mark: _BOLD}[type(part)]
        case _:
            return text(part)


def _word(word: str, *, named: bool) -> str:
    """`named` is true between brackets and in subscripts, where a word is a variable or a state."""
    if re.fullmatch("(?:[A-Za-z0-9]\u0304?)+", word) and "\u0304" in word:
        return re.sub("(.)\u0304", r"\\bar{\1}", word)
    if word.isascii() and word.isalnum() and (named or len(word) == 1):
        return word if len(word) == 1 else rf"\mathit{{{word}}}"
    return rf"\text{{{escape(word)}}}"


def _part(part: Inline, *, named: bool) -> str:
    match part:
        case Sub(base, index):
            lower = _Line(depth=1).add(index).source
            operator = _OPERATORS.get(text(base))
            head = operator or _Line(depth=named).add(base).source
            return f"{head if isinstance(base, str) and head else f'{{{head}}}'}_{{{lower}}}"
        case Frac(top, bottom):
            return rf"\dfrac{{{_Line().add(top).source}}}{{{_Line().add(bottom).source}}}"
        case _:
            return rf"\boldsymbol{{{_Line(depth=named).add(_body(part)).source}}}"


def _body(part: Inline) -> Inline:
    return part.body if isinstance(part, Mark) else part


@dataclass
class _Line:
    """Mathematics being written from left to right."""

    breakable: bool = False
    depth: int = 0  # of brackets
    pieces: list[str] = field(default_factory=list)
    last: str = ""  # "word" or "value", if a space after it must be kept
    gap: str = ""  # the spaces since then
    run: int = 0  # digits since the line could last break

    @property
    def source(self) -> str:
        return "".join(self.pieces).strip()

    def add(self, body: Inline, *, bold: bool = False) -> "_Line":
        parts: list[Inline] = []
        return self.read(_flat(body, parts), iter(parts), bold=bold)

    def read(self, line: str, parts: Iterator[Inline], *, bold: bool = False) -> "_Line":
        for token in _TOKEN.finditer(line):
            if token["space"]:
                self.gap += token[0]
            elif token["part"]:
                self._nested(next(parts), bold=bold)
            elif token["number"]:
                divisor = line[: token.start()].rstrip().endswith(("/", "÷"))
                self._write(_number(token, divisor=divisor), token[0], "value", bold=bold)
            elif token["word"]:
                self._words(token[0], bold=bold)
            else:
                self._sign(token[0], _SPACED if token["spaced"] else _SIGNS, bold=bold)
        return self

    def _nested(self, part: Inline, *, bold: bool) -> None:
        if isinstance(part, Mark) and (bold or room(text(part)) > _UNBROKEN):
            self.add(part.body, bold=True)  # piece by piece, since a group never breaks
        else:
            kind = "" if isinstance(part, Sub) and text(part.base) in _OPERATORS else "value"
            self._write(_part(part, named=self.depth > 0), text(part), kind, bold=bold)

    def _words(self, word: str, *, bold: bool) -> None:
        if word in _OPERATORS:
            self._write(_OPERATORS[word], word, "", bold=bold)
            return
        cut = self.breakable and room(word) > _UNBROKEN
        for piece in re.findall(rf".{{1,{_PIECE}}}[\u0300-\u036f]*", word) if cut else [word]:
            written = _word(piece, named=self.depth > 0)
            kind = "word" if written.startswith((r"\text", r"\mathit")) else "value"
            self._write(written, piece, kind, bold=bold)

    def _sign(self, sign: str, signs: dict[str, str], *, bold: bool) -> None:
        written = signs[sign]
        if sign in "([⟨" or sign.isalpha() or sign in "¬⋯":
            self._write(written, sign, "value" if sign.isalpha() else "", bold=bold)
        else:
            self.pieces += [" " * bool(self.gap), rf"\boldsymbol{{{written}}}" if bold else written]
            self.last, self.gap = "value" if sign in ")]⟩" else "", ""
        self.depth = max(self.depth + (sign in "([") - (sign in ")]"), 0)
        self.run = 0 if sign in _BREAKS_AFTER else self.run

    def _write(self, written: str, shown: str, kind: str, *, bold: bool) -> None:
        spaced = bool(self.gap and self.pieces)
        if spaced and len(self.gap) > 1:
            self.pieces.append(r"\quad ")
        elif spaced and ((kind == "word" and not self.depth) or self.last == "word"):
            self.pieces.append("\\ " if self.last else " ")
        elif spaced or (self.pieces and _COMMAND_END.search(self.pieces[-1])):
            self.pieces.append(r"\," if spaced and self.last else " ")
        between_terms = spaced and self.last and not self.depth
        if self.breakable and self.run and (between_terms or self.run > _UNBROKEN):
            self.pieces.append(r"\allowbreak ")
            self.run = 0
        self.pieces.append(rf"\boldsymbol{{{written}}}" if bold else written)
        self.last, self.gap, self.run = kind, "", self.run + room(shown)


def _number(token: re.Match[str], *, divisor: bool) -> str:
    digits = token["number"].replace(",", "{,}")
    if not token["power"]:
        return digits
    scaled = rf"{digits}{{\times}}10^{{{token['power']}}}"
    return f"({scaled})" if divisor else scaled


def formula(body: Inline, width: int) -> str:
    r"""Without its dollar signs. One of more than `width` digits is told where it may break.

    >>> print(formula(("P(B | j) = α ", Sub("Σ", "A"), " ", Sub("f", "JM"), "(A)"), 80))
    P(B \mid j) = \alpha\,\sum_{A} f_{\mathit{JM}}(A)
    """
    return _Line(breakable=room(text(body)) > width).add(body).source


def prose(body: Inline) -> str:
    r"""Running text, in which each probability, subscript and fraction is mathematics.

    >>> print(prose(("50% of ", Sub("f", "A"), "(B) is P(b).")))
    50\% of $f_{A}(B)$ is $P(b)$.
    """
    parts: list[Inline] = []
    line, waiting = _flat(body, parts), iter(parts)
    pieces, done = [], 0
    for term in _TERM.finditer(line):
        pieces.append(escape(line[done : term.start()]))
        if term["bold"]:
            pieces.append(rf"\textbf{{\boldmath {prose(_body(next(waiting)))}}}")
        else:
            source = _Line(breakable=len(term[0]) > _UNBROKEN).read(term[0], waiting).source
            pieces.append(f"${source}$")
        done = term.end()
    return "".join([*pieces, escape(line[done:])])
