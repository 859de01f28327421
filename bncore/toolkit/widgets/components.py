"""Our own browser components: how they are put together, and how their events arrive."""

import posixpath
import re
from collections.abc import Callable, Mapping
from functools import cache
from importlib.resources import files
from typing import Any

import streamlit as st

from bncore.toolkit.widgets import state

Event = Mapping[str, Any]
_IMPORT = re.compile(r'^import [^;]*? from "(\.[^"]+)";\n', re.MULTILINE)
_NAMED_EXPORT = re.compile(r"^export (?!default)", re.MULTILINE)
_TYPES = re.compile(r"^ */\*\*.*?\*/\n", re.MULTILINE | re.DOTALL)
_CLIENTS = 100  # acknowledgements kept; only mounted components need theirs


def bundle(entry: str) -> str:
    """A module in js/ with all that it imports, as one script.

    Streamlit takes a single string and there is no build step, so top-level names must differ
    between the modules of one component.
    """
    sources: dict[str, str] = {}

    def add(path: str) -> None:
        if path not in sources:
            text = files("bncore.toolkit.widgets").joinpath("js", path).read_text(encoding="utf-8")
            for target in _IMPORT.findall(text):
                add(posixpath.normpath(posixpath.join(posixpath.dirname(path), target)))
            sources[path] = _TYPES.sub("", _NAMED_EXPORT.sub("", _IMPORT.sub("", text)))

    add(entry)
    return "\n".join(sources.values())


@cache
def _component(entry: str) -> Callable[..., Any]:
    name = "bn_" + re.sub(r"\W", "_", entry)
    return st.components.v2.component(name, js=bundle(entry), isolate_styles=False)


def mount(entry: str, key: str, data: Mapping[str, Any], handle: Callable[[Event], None]) -> None:
    """Show the component in js/`entry`. Each event from its queue is handled once, in order."""
    visit = state.visit()

    def drain() -> bool:
        queue = (st.session_state.get(key) or {}).get("queue")
        # After a restart the browser sends its last queue again, though that was handled.
        if not queue or queue["visit"] != state.visit().id:
            return False
        with visit.lock:
            done = visit.acknowledged.get(queue["client"], 0)
            events = [event for event in queue["events"] if event["seq"] > done]
            if any(not event.get("quiet") for event in events):
                visit.notices.clear()
            for event in events:
                _acknowledge(visit, queue["client"], event["seq"])
                with state.refusals():
                    handle(event)
        return bool(events)

    # A run that was cut short may have missed its callback.
    if drain():
        st.rerun()
    client = ((st.session_state.get(key) or {}).get("queue") or {}).get("client", "")
    receipt = {"visit": visit.id, "client": client, "seq": visit.acknowledged.get(client, 0)}
    _component(entry)(key=key, data={**data, "receipt": receipt}, on_queue_change=drain)


def _acknowledge(visit: state.Visit, client: str, seq: int) -> None:
    visit.acknowledged.pop(client, None)
    visit.acknowledged[client] = seq
    if len(visit.acknowledged) > _CLIENTS:
        del visit.acknowledged[next(iter(visit.acknowledged))]
