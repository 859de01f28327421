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
from markdown_it.rules_inline import StateInline
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.texmath import texmath_plugin

from bncore import limits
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
    "mtd": {"columnalign"},
    "mfrac": {"linethickness"},
    "mstyle": {"displaystyle", "scriptlevel"},
}
# These could fill the memory: macros that call one another, and \sideset, which copies its operand.
_GROWING = re.compile(r"\\(?:(?:re)?new|provide|[egx]?def|let|Declare|sideset)")
_TIMES = re.compile(r"(?<=[0-9)])\*(?=[0-9A-Za-z(])")
_TEXT = re.compile(r"(?s)(?<=<mtext>).*?(?=</mtext>)")


def _formula(latex: str, options: dict[str, Any]) -> str:
    """One that cannot be read is shown as it was typed."""
    try:
        if not _GROWING.search(latex):
            known = latex.replace("{aligned}", "{align*}")
            made = convert(known, display="block" if options["display_mode"] else "inline")
            return _TEXT.sub(lambda text: text[0].replace("<", "&lt;"), made)
    except Exception:  # its refusals share no base class
        pass
    return f"<code>{escape.html(latex)}</code>"


def _times(state: StateInline, silent: bool) -> bool:
    """Markdown would show 2*3*4 as 234, with the 3 in italics."""
    if not _TIMES.match(state.src, state.pos):
        return False
    state.pending += "" if silent else "*"
    state.pos += 1
    return True


_MARKDOWN = (
    MarkdownIt("commonmark", {"html": False, "breaks": True})
    .enable(["table", "strikethrough"])
    .disable("image")
    .use(texmath_plugin, delimiters="brackets")  # first, so that `_formula` renders these too
    .use(
        dollarmath_plugin,
        allow_labels=False,
        allow_space=False,  # so that “$5 or $10” is money
        allow_digits=False,  # and “$5-$10”
        double_inline=True,
        renderer=_formula,
    )
)
_MARKDOWN.inline.ruler.before("emphasis", "times", _times)
_MARKDOWN.block.ruler.disable("math_block_eqno")  # it has a renderer of its own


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
    # Short rows are filled up, so a wide table could have far more cells than characters.
    lines = text.splitlines()
    cells = len(lines) * max((line.count("|") for line in lines), default=0)
    small = cells <= limits.CAPTION_CHARACTERS
    markup = _MARKDOWN.render(text) if small else f"<pre>{escape.html(text)}</pre>"
    return f'<div class="bn-caption">{_cleaned(markup)}</div>'


@lru_cache(maxsize=256)
def inline(text: str) -> str:
    """One line, with no paragraph round it."""
    return _cleaned(_MARKDOWN.renderInline(text))
