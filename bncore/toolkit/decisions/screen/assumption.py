"""What a page that needs chance nodes alone says about the decisions."""

import streamlit as st

from bncore.toolkit.decisions.views import policies
from bncore.toolkit.documents import escape
from bncore.toolkit.widgets import state


def show() -> None:
    """One line, or nothing if the open network has only chance nodes."""
    scene = state.scene()
    if not scene.network.chance_only:
        st.caption(escape.markdown(policies.assumption(scene.network, scene.evidence)))
