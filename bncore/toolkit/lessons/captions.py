"""Markdown with $formulas$, as HTML in which nothing runs and nothing is fetched.

A caption may come from anyone's link. So raw HTML and images are off, and what the libraries make
is then cut down to a list of tags, since the formula converter passes some text through as it is.
"""

import re
from functools import lru_cache
from typing import Any

import nh3
from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from bncore.toolkit.documents import escape

_TAGS = {
    *("p", "br", "hr", "em", "strong", "s", "code", "pre", "blockquote", "a", "ul", "ol", "li"),
    *("h1", "h2", "h3", "h4", "h5", "h6", "table", "thead", "tbody", "tr", "th", "td"),
    *("math", "mrow", "mi", "mn", "mo", "mtext", "mspace", "mstyle", "mpadded", "mphantom"),
    *("mfrac", "msqrt", "mroot", "msub", "msup", "msubsup", "munder", "mover", "munderover"),
    *("mtable", "mtr", "mtd"),
}
_ATTRIBUTES = {
    "a": {"href"},
    "ol": {"start"},
    "math": {"display"},
    "mi": {"mathvariant"},
    "mo": {"stretchy", "fence", "form", "accent", "movablelimits"},
    "mspace": {"width"},
    "mfrac": {"linethickness"},
    "mstyle": {"displaystyle", "scriptlevel"},
}
# A few macros that call one another could fill the memory.
_DEFINITION = re.compile(r"\\(?:(?:re)?new|provide|[egx]?def|let|Declare)")
_TEXT = re.compile(r"(?s)(?<=<mtext>).*?(?=</mtext>)")


def _formula(latex: str, options: dict[str, Any]) -> str:
    """One that cannot be read is shown as it was typed."""
    try:
        if not _DEFINITION.search(latex):
            made = convert(latex, display="block" if options["display_mode"] else "inline")
            return _TEXT.sub(lambda text: text[0].replace("<", "&lt;"), made)
    except Exception:  # its refusals share no base class
        pass
    return f"<code>{escape.html(latex)}</code>"


_MARKDOWN = (
    MarkdownIt("commonmark", {"html": False, "breaks": True})
    .enable(["table", "strikethrough"])
    .disable("image")
    .use(
        dollarmath_plugin,
        allow_labels=False,
        allow_space=False,  # so that “$5 or $10” is money
        double_inline=True,
        renderer=_formula,
    )
)


def _cleaned(markup: str) -> str:
    return nh3.clean(
        markup,
        tags=_TAGS,
        attributes=_ATTRIBUTES,
        url_schemes={"http", "https", "mailto"},
        set_tag_attribute_values={"a": {"target": "_blank"}},
    )


@lru_cache(maxsize=256)
def render(text: str) -> str:
    return f'<div class="bn-caption">{_cleaned(_MARKDOWN.render(text))}</div>'


@lru_cache(maxsize=256)
def inline(text: str) -> str:
    """One line, with no paragraph round it."""
    return _cleaned(_MARKDOWN.renderInline(text))
