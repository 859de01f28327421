"""A worked solution as a file to hand out."""

from collections.abc import Callable
from dataclasses import dataclass

from bncore.errors import N_, Error
from bncore.toolkit.documents.document import Document
from bncore.toolkit.documents.export import latex, markdown, printable
from bncore.toolkit.documents.export.static import still


@dataclass(frozen=True)
class Format:
    label: str
    ending: str
    mime: str
    render: Callable[[Document], str]


FORMATS = {
    "html": Format(N_("Printable page (.html)"), "html", "text/html", printable.render),
    "markdown": Format(N_("Markdown (.md)"), "md", "text/markdown", markdown.render),
    "latex": Format(N_("LaTeX (.tex)"), "tex", "application/x-tex", latex.render),
}


def export(document: Document, form: str) -> str:
    """The whole file, as "markdown", "latex" or "html"."""
    if form not in FORMATS:
        raise Error(
            N_("There is no format “{name}”. Use one of: {names}."), name=form, names=list(FORMATS)
        )
    return FORMATS[form].render(still(document))
