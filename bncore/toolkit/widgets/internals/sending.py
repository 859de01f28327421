"""A quick run is sent at once when it ends, and without the elements that the browser has.

Streamlit sends each element by itself at every click, and its front end then renders the whole page
two or three times. A slow run, or one that takes an element away, is still sent whole.
"""

from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any
from weakref import WeakKeyDictionary

from streamlit import runtime
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.runtime.app_session import AppSession
from streamlit.runtime.scriptrunner import RerunData, ScriptRunner, ScriptRunnerEvent

Place = tuple[int, ...] | str  # an element's path, or the kind of any other message
_PATIENCE_SECONDS = 0.4  # after which the browser hears that the script is running
_SETTINGS = "page_config_changed", "navigation"
_MESSAGE = ScriptRunnerEvent.ENQUEUE_FORWARD_MSG
_WHOLE_RUN = [
    ScriptRunnerEvent.SCRIPT_STARTED,
    ScriptRunnerEvent.SCRIPT_STOPPED_WITH_SUCCESS,
    ScriptRunnerEvent.SHUTDOWN,
]


@dataclass
class _Held:
    events: deque[tuple[ScriptRunnerEvent, dict[str, Any]]] = field(default_factory=deque)
    slow: bool = False


@dataclass(frozen=True)
class _Page:
    """What a browser shows."""

    run: Any  # the last that it got whole, to which it believes that every element belongs
    hashes: Mapping[Place, str]


# By connection, since what was on its way is lost with one.
_pages: WeakKeyDictionary[Any, _Page] = WeakKeyDictionary()


def _place(message: ForwardMsg) -> Place:
    return tuple(message.metadata.delta_path) or message.WhichOneof("type") or ""


def hashes(messages: Sequence[ForwardMsg]) -> dict[Place, str]:
    """Empty if the run did more than put one element in each place."""
    found = {_place(message): message.hash or message.ref_hash for message in messages}
    plain = all(isinstance(place, tuple) or place in _SETTINGS for place in found)
    return found if plain and len(found) == len(messages) else {}


def changes(old: Mapping[Place, str], new: Mapping[Place, str]) -> list[Place] | None:
    """The places to send, or None for the whole run.

    >>> changes({(0, 0): "a", (0, 1): "b"}, {(0, 0): "a", (0, 1): "c"})
    [(0, 1)]
    """
    if not old or not old.keys() <= new.keys():
        return None
    changed: set[Place] = set()
    for place, hash_ in new.items():  # a container comes first, and a new one may start empty
        if old.get(place) != hash_ or place[:-1] in changed:
            changed.add(place)
    return None if changed.intersection(_SETTINGS) else [at for at in new if at in changed]


def _uncached(message: ForwardMsg) -> ForwardMsg:
    """The browser ages its cache only in whole runs."""
    if not message.metadata.cacheable:
        return message
    plain = ForwardMsg()
    plain.CopyFrom(message)
    plain.metadata.cacheable = False
    return plain


def _send_changes(session: AppSession, page: _Page, changed: list[ForwardMsg]) -> None:
    for message in changed:
        session._enqueue_forward_msg(_uncached(message))
    # A browser that has asked for a rerun by its menu waits to hear of one.
    for running in (True, False):
        status = session._create_session_status_changed_message()
        status.session_status_changed.script_is_running = running
        session._enqueue_forward_msg(status)
    # Naming the run has the browser forget the values of the widgets that were replaced.
    finished = session._create_script_finished_message(ForwardMsg.FINISHED_SUCCESSFULLY, page.run)
    session._enqueue_forward_msg(finished)


def _deliver(session: AppSession, runner: ScriptRunner) -> None:
    """On the event loop, where Streamlit handles each event."""
    held = _held(runner).events
    events = [held.popleft() for _ in range(len(held))]
    client = runtime.get_instance().get_client(session.id)
    if events and client and runner is session._scriptrunner:
        page = _pages.pop(client, None)
        if [kind for kind, _details in events if kind is not _MESSAGE] == _WHOLE_RUN:
            messages = [details["forward_msg"] for _kind, details in events[1:-2]]
            new = hashes(messages)
            if page and (changed := changes(page.hashes, new)) is not None:
                by_place = dict(zip(new, messages, strict=True))
                _send_changes(session, page, [by_place[place] for place in changed])
                _pages[client], events = replace(page, hashes=new), events[-1:]
            else:
                _pages[client] = _Page(events[0][1]["run_descriptor"], new)
    for kind, details in events:
        session._handle_scriptrunner_event_on_event_loop(runner, kind, **details)


def _give_up_waiting(session: AppSession, runner: ScriptRunner) -> None:
    _held(runner).slow = True
    _deliver(session, runner)


def _start(session: AppSession, rerun: RerunData) -> None:
    """On the event loop. The script's thread hands its events over without waking that."""
    _create_runner(session, rerun)
    if runner := session._scriptrunner:
        session._event_loop.call_later(_PATIENCE_SECONDS, _give_up_waiting, session, runner)


def _held(runner: ScriptRunner) -> _Held:
    found: _Held = vars(runner).get("held") or vars(runner).setdefault("held", _Held())
    return found


def _hold(
    session: AppSession, runner: ScriptRunner, event: ScriptRunnerEvent, **details: Any
) -> None:
    """On the script's thread."""
    held = _held(runner)
    held.events.append((event, details))
    if held.slow or event is ScriptRunnerEvent.SHUTDOWN:
        session._call_soon_on_event_loop(lambda: _deliver(session, runner))


_create_runner = AppSession._create_scriptrunner
AppSession._create_scriptrunner = _start  # type: ignore[method-assign,assignment]
AppSession._on_scriptrunner_event = _hold  # type: ignore[method-assign,assignment]
