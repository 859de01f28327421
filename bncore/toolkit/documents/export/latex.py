"""A LaTeX document. Formulas are set as running text, so that long ones break across lines."""

from collections.abc import Iterator, Sequence

from bncore.toolkit.documents.document import (
    Beside,
    Block,
    Document,
    Formula,
    Frac,
    Inline,
    Mark,
    Sub,
    Table,
)
from bncore.toolkit.documents.export.latex_escape import WIDE, escape, room
from bncore.toolkit.documents.export.static import BOLD, slashed, text

_LINE = 92  # digits that fit across the page
_GAP = 2  # between its columns
_WIDEST_CELL = 48
_ROWS_BESIDE = 24  # a table with more may run over the page, so it stands alone
_WIDEST_FRACTION = 70

_LATIN = r"""% Compile with pdflatex.
\documentclass[a4paper]{article}
\usepackage[T1]{fontenc}
\usepackage{lmodern}
"""
_CHINESE = r"""% Compile with xelatex: the text needs the fonts of the ctex package.
\documentclass[a4paper]{article}
\usepackage[scheme=plain]{ctex}
\xeCJKDeclareCharClass{CJK}{"0400 -> "045F}
"""
_PREAMBLE = r"""\usepackage[margin=2cm]{geometry}
\usepackage{amsmath,amssymb,array,booktabs,longtable}
\setlength{\parindent}{0pt}
\setlength{\parskip}{6pt}
\setlength{\tabcolsep}{4pt}
\setlength{\LTleft}{0pt}
\setlength{\LTpre}{2pt}
\setlength{\LTpost}{8pt}
\setlength{\lineskip}{8pt}
\newcolumntype{L}[1]{>{\raggedright\arraybackslash}p{#1\linewidth}}
\newcommand{\marked}[1]{{\bfseries\boldmath #1}}
\newcommand{\formula}[1]{{\leftskip=1.5em #1\par}}
\raggedright
\raggedbottom
"""


def _inline(part: Inline) -> str:
    match part:
        case Sub(base, index):
            return rf"{_inline(base)}\textsubscript{{{_inline(index)}}}"
        case Frac(top, bottom):
            if max(room(text(top)), room(text(bottom))) > _WIDEST_FRACTION:
                return _inline(slashed(part))
            return rf"$\dfrac{{\mbox{{{_inline(top)}}}}}{{\mbox{{{_inline(bottom)}}}}}$"
        case Mark(body, role):
            return rf"\marked{{{_inline(body)}}}" if role in BOLD else _inline(body)
        case tuple():
            # "-" and "-" from two parts would join into a dash.
            return "".join(piece + "{}" * piece.endswith("-") for piece in map(_inline, part))
        case _:
            return escape(text(part))


def _widths(table: Table) -> list[int]:
    columns = zip(table.header, *table.rows, strict=True)
    return [max(room(text(cell)) for cell in column) + _GAP for column in columns]


def _row(cells: Sequence[Inline]) -> str:
    return " & ".join(map(_inline, cells)) + r" \\"


def _small(table: Table) -> bool:
    across = max(sum(_widths(table)), room(text(table.title)))
    return len(table.rows) <= _ROWS_BESIDE and across <= _LINE - 10


def _tabular(table: Table) -> str:
    title = [_inline(table.title) + r" \\"] if table.title else []
    lines = [
        r"\begin{tabular}[t]{@{}l@{}}",
        *title,
        rf"\begin{{tabular}}[t]{{{'l' * len(table.header)}}}\toprule",
        _row(table.header) + r" \midrule",
        *map(_row, table.rows),
        r"\bottomrule\end{tabular}\end{tabular}",
    ]
    return "\n".join(lines)


def _column_groups(table: Table, widths: Sequence[int]) -> Iterator[list[int]]:
    """A table that is too wide is cut into several, each with the labels if they leave room."""
    sizes = [min(size, _WIDEST_CELL) for size in widths]
    if sum(sizes) <= _LINE * 1.3 and len(sizes) <= 12:  # near enough for its cells to fold
        yield list(range(len(sizes)))
        return
    labels = list(range(table.labels)) if sum(sizes[: table.labels]) <= _LINE * 0.6 else []
    group = labels
    for column in range(len(labels), len(sizes)):
        if group != labels and sum(sizes[other] for other in [*group, column]) > _LINE:
            yield group
            group = labels
        group = [*group, column]
    yield group


def _columns(widths: Sequence[int]) -> str:
    """Fixed widths, which line up on the first run. If they are too wide, the widest give way."""
    most = max(cap for cap in range(_LINE) if sum(min(size, cap) for size in widths) <= _LINE)
    return "".join(f"L{{{max(1, min(size, most) - _GAP) / _LINE:.3f}}}" for size in widths)


def _longtables(table: Table) -> Iterator[str]:
    if table.title:
        yield _inline(table.title) + r"\nopagebreak"
    widths = _widths(table)
    for group in _column_groups(table, widths):
        lines = [
            rf"{{\small\begin{{longtable}}{{{_columns([widths[i] for i in group])}}}\toprule",
            _row([table.header[i] for i in group]) + r" \midrule\endhead\bottomrule\endfoot",
            *(_row([row[i] for i in group]) for row in table.rows),
            r"\end{longtable}}",
        ]
        yield "\n".join(lines)


def _paragraphs(block: Block) -> Iterator[str]:
    match block:
        case Table():
            yield from [_tabular(block)] if _small(block) else _longtables(block)
        case Beside(parts) if all(isinstance(part, str) or _small(part) for part in parts):
            yield "\\quad\n".join(
                rf"\raisebox{{-1.6em}}{{{escape(part)}}}"
                if isinstance(part, str)
                else _tabular(part)
                for part in parts
            )
        case Beside(parts):
            for part in parts:
                yield from _paragraphs(Formula(part) if isinstance(part, str) else part)
        case Formula(body):
            yield rf"\formula{{{_inline(body)}}}"
        case _:
            yield _inline(block.body)


def render(document: Document) -> str:
    paragraphs = [rf"\section*{{{escape(document.title)}}}"]
    for section in document.sections:
        if section.title:
            paragraphs.append(rf"\subsection*{{{escape(section.title)}}}")
        for block in section.blocks:
            paragraphs += _paragraphs(block)
    body = "\n\n".join([r"\begin{document}", *paragraphs, r"\end{document}"])
    return f"{_CHINESE if WIDE.search(body) else _LATIN}{_PREAMBLE}\n{body}\n"
