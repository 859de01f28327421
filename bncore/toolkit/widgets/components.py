"""Our own browser components: how they are put together, and how their events arrive."""

import posixpath
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import Any

import streamlit as st

from bncore.toolkit.runtime import internals
from bncore.toolkit.widgets import state

Event = Mapping[str, Any]
_IMPORT = re.compile(r'^import [^;]*? from "(\.[^"]+)";\n', re.MULTILINE)
_NAMED_EXPORT = re.compile(r"^export (?!default)", re.MULTILINE)
_TYPES = re.compile(r"^ */\*\*.*?\*/\n", re.MULTILINE | re.DOTALL)
_CLIENTS = 100  # acknowledgements kept; only mounted components need theirs


def bundle(entry: str) -> str:
    """A module in js/ with all that it imports, as one script.

    Streamlit takes a single string and there is no build step, so top-level names must differ
    between the modules of one component. A test has Node check each.
    """
    sources: dict[str, str] = {}

    def add(path: str) -> None:
        if path not in sources:
            text = files("bncore.toolkit.widgets").joinpath("js", path).read_text(encoding="utf-8")
            for target in _IMPORT.findall(text):
                add(posixpath.normpath(posixpath.join(posixpath.dirname(path), target)))
            sources[path] = _TYPES.sub("", _NAMED_EXPORT.sub("", _IMPORT.sub("", text)))

    add(entry)
    return internals.with_selectors("\n".join(sources.values()))


def script(entry: str) -> str:
    """What the browser gets: the component, behind js/latest.js."""
    own = bundle(entry).replace("export default ", "const unguarded = ")
    return f"{own};\n{bundle('latest.js')}export default latestOnly(unguarded);\n"


@cache
def _component(entry: str) -> Callable[..., Any]:
    name = "bn_" + re.sub(r"\W", "_", entry)
    return st.components.v2.component(name, js=script(entry), isolate_styles=False)


@dataclass
class Receipts:
    """The last event that was handled from each component in the browser."""

    last: dict[str, int] = field(default_factory=dict)

    def acknowledge(self, client: str, seq: int) -> None:
        self.last.pop(client, None)
        self.last[client] = seq
        if len(self.last) > _CLIENTS:
            del self.last[next(iter(self.last))]


def mount(
    entry: str,
    key: str,
    data: Mapping[str, Any],
    handle: Callable[[Event], None],
    *,
    typed_in: bool = False,
) -> None:
    """Show the component in js/`entry`. Each event from its queue is handled once, in order."""
    visit, receipts = state.visit(), state.transient(Receipts)

    def queue() -> Mapping[str, Any]:
        return (internals.widget_value(key) or {}).get("queue") or {}

    def waiting() -> list[Event]:
        sent = queue()
        # After a restart the browser sends its last queue again, though that was handled.
        if sent.get("visit") != visit.id:
            return []
        return [
            event for event in sent["events"] if event["seq"] > receipts.last.get(sent["client"], 0)
        ]

    def drain() -> bool:
        with visit.lock:
            if not (events := waiting()):
                return False
            client = queue()["client"]
            receipts.acknowledge(client, events[-1]["seq"])
            if any(not event.get("quiet") for event in events) and not state.apply_typed():
                visit.notices.clear()
            for event in events:
                with state.one_action():
                    handle(event)
        return True

    # A run that was cut short may have missed its callback.
    if drain():
        st.rerun()
    if typed_in:
        visit.typing[key] = drain
    client = queue().get("client", "")
    receipt = {"key": key, "visit": visit.id, "client": client, "seq": receipts.last.get(client, 0)}
    on_change = state.callback(drain)
    _component(entry)(key=key, data={**data, "receipt": receipt}, on_queue_change=on_change)
