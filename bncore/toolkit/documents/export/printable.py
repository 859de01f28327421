"""One HTML file to read or print. It has no script and loads nothing."""

from importlib.resources import files

from bncore.toolkit.documents import escape, html
from bncore.toolkit.documents.document import Document, Section
from bncore.toolkit.documents.i18n import language


def _section(section: Section) -> str:
    heading = f"<h2>{escape.html(section.title)}</h2>" if section.title else ""
    return f"<section>{heading}{html.render(*section.blocks)}</section>"


def render(document: Document) -> str:
    views, title = files("bncore.toolkit.documents"), escape.html(document.title)
    sheets = views / "document.css", views / "export" / "printable.css"
    lines = [
        "<!doctype html>",
        f'<html lang="{language.get()}">',
        '<head><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f'<title>{title}</title><link rel="icon" href="data:,">',
        f"<style>{''.join(sheet.read_text(encoding='utf-8') for sheet in sheets)}</style>",
        f"</head><body><h1>{title}</h1>",
        *map(_section, document.sections),
        "</body></html>",
    ]
    return "\n".join(lines) + "\n"
