"""What `streamlit run` does for a plain script, but not for an `st.App`."""

import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import streamlit as st

from bncore.toolkit.widgets import workers


@asynccontextmanager
async def opening_a_browser(_app: object) -> AsyncIterator[None]:
    if not st.get_option("server.headless"):
        scheme = "https" if st.get_option("server.sslCertFile") else "http"
        host = st.get_option("server.address")
        host = "localhost" if host in (None, "0.0.0.0", "::") else host
        port, path = st.get_option("server.port"), st.get_option("server.baseUrlPath").strip("/")
        address = f"{scheme}://{host}:{port}/{path}"
        # On a thread, since some browsers do not return until they are closed.
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
    yield
    workers.close()  # or Ctrl+C would wait for a running job
