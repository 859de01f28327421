"""Blocks and messages on the page, behind their escaping."""

import streamlit as st

from bncore.errors import Error, Message
from bncore.toolkit.documents import escape, html
from bncore.toolkit.documents.document import Block
from bncore.toolkit.documents.i18n import say
from bncore.toolkit.widgets import state


def show(*blocks: Block) -> None:
    st.html(html.render(*blocks))


def alert(kind: state.Kind, message: Message | Error | str) -> None:
    text = message if isinstance(message, str) else say(message)
    getattr(st, kind)(escape.markdown(text))
