"""The doors by which users' text enters a page and stays text."""

import html as _html
import re

_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
# Streamlit rewrites arrows, :emoji: and bare addresses after it has removed the backslashes.
_REWRITTEN = re.compile(r"(?<=[-<>~])(?=[->=])|(?<=:)(?=\S)|(?<=@)|(?<=www)(?=\.)", re.IGNORECASE)
_WORD_JOINER = "\u2060"


def html(text: str) -> str:
    """For HTML and SVG, in an element or in a quoted attribute."""
    return _html.escape(text)


def plotly(text: str) -> str:
    """For titles, ticks and labels. Plotly does not decode `&quot;`, and fills in `%{...}`."""
    return _html.escape(text, quote=False).replace("$", "&#36;").replace("%{", "%&#123;")


def markdown(text: str) -> str:
    """For Streamlit's labels, captions, alerts, and radio and pill options."""
    joined = _REWRITTEN.sub(_WORD_JOINER, " ".join(text.split()))
    return _PUNCTUATION.sub(r"\\\g<0>", joined)
