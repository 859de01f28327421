"""Links to this copy of the app."""

from urllib.parse import urljoin

import streamlit as st

from bncore.toolkit.widgets import jobs, state
from bncore.toolkit.workspace import links
from bncore.toolkit.workspace.stored import Shared
from bncore.toolkit.workspace.topic import HOME

_HEAVY_CELLS = 20_000


def base() -> str:
    """The app's address as the visitor's browser knows it, with any sub-path."""
    page, url = state.visit().page, (st.context.url or "http://localhost:8501").rstrip("/")
    # Streamlit's path is wrong in a frame on the same host, or if a sub-path is a page's name.
    if (path := st.get_option("server.baseUrlPath").strip("/")) or st.context.is_embedded:
        return urljoin(url, f"/{path}")
    return url if page == HOME else url.removesuffix(f"/{page}")


def address(shared: Shared) -> str | None:
    """The link to a scene on this copy of the app, or None if it would be too long."""
    start, network = base(), shared.parts.get("network")
    rest = {name: value for name, value in shared.parts.items() if name != "network"}
    key = "link", start, shared.page, shared.concealed, network and network.digest, repr(rest)
    heavy = network is not None and network.cells > _HEAVY_CELLS
    return jobs.run(key, links.address, start, shared, heavy=heavy)
