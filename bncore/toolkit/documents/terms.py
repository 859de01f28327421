"""Steps as markup whose lines break between terms, not inside one such as P(A | B, E)."""

import re

from bncore.toolkit.documents import html
from bncore.toolkit.documents.document import Block

# Text is escaped, so each < and > here belongs to a tag, and a term holds only whole elements.
_TEXT = "[^()<>]"
_PLAIN = rf"(?:do\({_TEXT}*\)|{_TEXT})"
_MARKED = f'<span class="bn-(?:asked|observed|intervened)">{_PLAIN}*</span>'
_TAG_OR_TERM = re.compile(
    rf"<[^>]*>|(?P<term>\b[PWfλ](?:<sub>[^<>]*</sub>)?\((?:{_PLAIN}|{_MARKED})*\)[,.]?)"
)


def unbroken(*blocks: Block) -> list[str]:
    def kept(found: re.Match[str]) -> str:
        return f'<span class="bn-term">{found[0]}</span>' if found["term"] else found[0]

    return [_TAG_OR_TERM.sub(kept, html.render(block)) for block in blocks]
