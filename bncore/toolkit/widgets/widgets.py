"""Small parts that every page uses."""

import secrets
from collections.abc import Callable
from typing import Any

import streamlit as st

from bncore.errors import Error, Message
from bncore.model.numbers import parse_number, parse_probability
from bncore.toolkit.documents import escape, html, numbers
from bncore.toolkit.documents.document import Block
from bncore.toolkit.documents.i18n import _, say
from bncore.toolkit.widgets import state

_DEFAULT_ARGUMENT = {"multiselect": "default", "pills": "default", "segmented_control": "default"}


def bound(
    widget: Callable[..., object], key: str, value: object, write: Callable[[Any], object]
) -> Callable[..., None]:
    """A Streamlit widget that shows `value` and passes each change to `write`.

    The scene stays the only truth, so undo, links and page switches need no widget's help:
    `bound(st.toggle, "exact", scene.exact, lambda on: state.update(exact=on))(label)`.
    """
    visit = state.visit()
    # Setting a live widget's value would race with the browser, which sends the old value back
    # as if it were a new choice. So a value that changed elsewhere gets a new widget.
    known = visit.widgets.get(key)
    if known is None or (known.value, known.language) != (value, visit.language):
        known = state.Widget(f"{key}-{secrets.token_hex(4)}", visit.language, value, value)
    live = visit.widgets[key] = known

    def changed() -> bool:
        """Streamlit also calls this for a replaced widget, and again after an interrupted run."""
        chosen = st.session_state.get(live.key, live.chosen)
        if visit.widgets.get(key) is not live or chosen == live.chosen:
            return False
        live.value = live.chosen = chosen
        state.action(write, chosen)()
        return True

    def draw(label: str, *arguments: Any, **options: Any) -> None:
        if changed():  # a run that was cut short missed its callback
            st.rerun()
        if widget.__name__ in ("selectbox", "radio"):
            choices = list(arguments[0])
            options["index"] = choices.index(value) if value in choices else None
        else:
            options[_DEFAULT_ARGUMENT.get(widget.__name__, "value")] = value
        live.chosen = widget(label, *arguments, key=live.key, on_change=changed, **options)

    return draw


def number_input(
    label: str,
    key: str,
    value: float,
    write: Callable[[float], object],
    *,
    probability: bool = True,
    **options: Any,
) -> None:
    """One number, typed as 0.25, 0,25, 25% or 1/4."""
    parse = parse_probability if probability else parse_number
    box = bound(st.text_input, key, numbers.typed(value), lambda text: write(float(parse(text))))
    box(label, **options)


def show(*blocks: Block) -> None:
    st.html(html.render(*blocks))


def alert(kind: state.Kind, message: Message | Error | str) -> None:
    text = message if isinstance(message, str) else say(message)
    getattr(st, kind)(escape.markdown(text))


def answer(*blocks: Block) -> None:
    """A page's answer, which a presenter can keep hidden."""
    visit = state.visit()
    if visit.concealed:
        reveal = state.action(setattr, visit, "concealed", False)
        st.button(_("Reveal the answer"), icon=":material/visibility:", on_click=reveal)
    else:
        st.html(f'<div class="bn-answer" role="status">{html.render(*blocks)}</div>')


def exact_switch() -> None:
    switch = bound(st.toggle, "exact", state.scene().exact, lambda on: state.update(exact=on))
    switch(_("Exact fractions"))


def pager(key: str, rows: int, size: int) -> range:
    """The rows to show of a long table, with a control to turn its pages."""
    if rows <= size:
        return range(rows)
    scratch, pages = state.visit().scratch, -(-rows // size)
    page = min(scratch.get(key, 1), pages)
    shown = range((page - 1) * size, min(page * size, rows))
    with st.container(horizontal=True, vertical_alignment="center"):
        box = bound(st.number_input, f"{key}-{pages}", page, lambda n: scratch.update({key: n}))
        box(_("Page"), 1, pages, width=140, label_visibility="collapsed")
        text = _("Page {page:,} of {pages:,}: rows {first:,} to {last:,} of {rows:,}")
        st.text(text.format(page=page, pages=pages, first=shown[0] + 1, last=shown.stop, rows=rows))
    return shown
