"""Keeps the scene in the visitor's browser. Saving rides on each run, and causes no run itself."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

import msgspec

from bncore import limits
from bncore.errors import N_, Error, Message
from bncore.model.network import Network
from bncore.shell import tabs, visits
from bncore.shell.tabs import Slot
from bncore.shell.topics import BLANK
from bncore.toolkit.documents.i18n import LANGUAGES
from bncore.toolkit.widgets import components, internals, jobs, state
from bncore.toolkit.workspace import links, own_work, saves, stored
from bncore.toolkit.workspace.own_work import OwnWork, Packed, Piece
from bncore.toolkit.workspace.saves import Save
from bncore.toolkit.workspace.stored import Shared

_HEAVY_CELLS = 50_000
_HEAVY_NODES = 1_000
_HEAVY_CHARACTERS = 200_000
_TROUBLES = {
    "full": N_(
        "This browser's storage is full, so your work is not being saved. Download the scene file "
        "under Share, or delete something under My work."
    ),
    "blocked": N_(
        "This browser does not let the app store anything, so your work is not being saved. To "
        "keep it, copy the link or download the scene file under Share."
    ),
    "large": N_(
        "This network is too large to be saved in the browser. Your other work still is. To keep "
        "the network, download the scene file under Share."
    ),
}


@dataclass
class Browser:
    """What the server knows of the visitor's browser."""

    greeted: bool = False
    sent: set[str] = field(default_factory=set)  # the keys of the packed networks now in use
    too_large: set[str] = field(default_factory=set)  # ... and of those that cannot be stored
    reported: set[str] = field(default_factory=set)
    told_of_my_work: bool = False


def _browser() -> Browser:
    return state.transient(Browser)


def _report(browser: Browser, trouble: str) -> None:
    if trouble in _TROUBLES and trouble not in browser.reported:
        browser.reported.add(trouble)
        state.notify("warning", Message(_TROUBLES[trouble]))


def read(slot: Any) -> Slot:
    """A slot as the browser sends it."""
    network = str(slot["network"])
    heavy = len(network) > _HEAVY_CHARACTERS
    found = jobs.run(None, saves.read, str(slot["record"]), network, BLANK, heavy=heavy)
    return Slot(str(slot["id"])[:40], *found)


def _greet(event: components.Event) -> None:
    if event.get("language") in LANGUAGES:
        tabs.choose_language(event["language"])
    found: dict[str, Slot | None] = {"saved": None, "back": None}
    for name in found:
        with state.refusals():
            found[name] = read(event[name]) if event.get(name) else None
    saved, visit = found["saved"], state.visit()
    # A slot of version 1 is the only place of its work, so it is never written over.
    mine = bool(event.get("mine") and saved and saved.save.version == stored.VERSION)
    if saved and not mine:
        saved = replace(saved, shared=saves.with_progress(saved.shared, _progress(event), BLANK))
        origins = {digest: (id_, "") for id_, digest in saved.save.pieces.items()}
        state.transient(OwnWork).origins = origins
    visits.resume(saved, found["back"], mine=mine, continuing=bool(event.get("continuing")))
    if visit.changes:  # the tab's last, after which a link may have been opened
        visit.changes.append((visit.changes[-1][1], visit.scene))


def _progress(event: components.Event) -> list[Shared]:
    """Another tab's slot that cannot be read is no reason to refuse this one."""
    found = []
    for text in event.get("progress", [])[: 4 * limits.AUTOSAVE_SLOTS]:
        with suppress(Error):
            found.append(stored.read(str(text).encode(), BLANK))
    return found


def deleted(ids: list[str]) -> None:
    """Rows of My work have gone, so what did not fit may fit now."""
    own_work.forget(state.transient(OwnWork), ids)
    _browser().too_large.clear()
    _browser().reported.clear()


def _packed(network: Network | None) -> str:
    if network is None or network.cells > limits.AUTOSAVE_CELLS:
        return ""
    heavy = network.cells > _HEAVY_CELLS or len(network) > _HEAVY_NODES
    return jobs.run(("packed", network.digest), saves.packed, network, heavy=heavy)


def _storable(
    browser: Browser, shared: Shared | Packed, networks: dict[str, str | None]
) -> Save | None:
    """Its network goes into `networks`, packed if the browser has not been sent it yet."""
    save, network = shared if isinstance(shared, Packed) else saves.save(shared)
    if not save.network or save.network in networks:
        return save
    packed = None
    if save.network not in browser.sent | browser.too_large:
        packed = network if isinstance(network, str) else _packed(network)
        if not packed:
            browser.too_large.add(save.network)
            browser.reported.discard("large")
            _report(browser, "large")
    if save.network in browser.too_large:
        return None
    networks[save.network] = packed
    return save


def _pack_closed(work: OwnWork) -> None:
    for id_, piece in list(work.pieces.items()):
        if isinstance(piece.shared, Shared) and id_ not in work.open.values():
            save, network = saves.save(piece.shared)
            packed = replace(piece, shared=Packed(save, _packed(network)))
            with state.visit().lock:
                if work.pieces.get(id_) is piece:
                    work.pieces[id_] = packed


def _slot(browser: Browser, networks: dict[str, str | None]) -> Save:
    visit, tab = state.visit(), tabs.tab()
    shared = stored.taken(visit.scene, visit.page, hide=visit.concealed)
    save = (
        _storable(browser, shared, networks) or saves.save(saves.without_network(shared, BLANK))[0]
    )
    return msgspec.structs.replace(
        save,
        touched=tab.touched,
        edited=tab.edited,
        link=tab.link,
        start=tabs.start_key(),
        back=tab.back.id if tab.back else "",
        presenting=visit.presenting,
        visit=visit.id,
        opening=visit.scene.opening,
        pieces={id_: piece.digest for id_, piece in state.transient(OwnWork).pieces.items()},
    )


def _say_where(browser: Browser, piece: Piece) -> None:
    shared = piece.shared
    save = shared and (shared.save if isinstance(shared, Packed) else saves.save(shared)[0])
    if browser.reported - {"large"} or (save and save.network in browser.too_large):
        words = N_("“{title}” could not be kept in this browser. Undo brings it back.")
        state.notify("warning", Message(words, title=piece.title))
    elif not browser.told_of_my_work:
        browser.told_of_my_work = True
        state.notify("info", Message(N_("“{title}” is kept under My work."), title=piece.title))


def follow_changes() -> None:
    visit, browser = state.visit(), _browser()
    with visit.lock:
        changes, visit.changes = visit.changes, []
        for old, new in changes:
            for piece in own_work.record(state.transient(OwnWork), old, new):
                _say_where(browser, piece)


def _records(browser: Browser) -> dict[str, Any]:
    """What to store. A network is sent once; a browser that missed it asks again."""
    networks: dict[str, str | None] = {}
    _pack_closed(work := state.transient(OwnWork))
    slot, pieces = _slot(browser, networks), []
    for id_, piece in own_work.unsettled(work).items():
        if piece.shared and (save := _storable(browser, piece.shared, networks)):
            save = msgspec.structs.replace(save, title=piece.title, digest=piece.digest)
            pieces.append(
                {"id": id_, "save": save, "continues": [piece.continues, piece.continued]}
            )
    browser.sent = set(networks)
    packed = {key: text for key, text in networks.items() if text}
    found = {"slot": tabs.tab().slot, "record": slot, "pieces": pieces, "networks": packed}
    records: dict[str, Any] = msgspec.to_builtins(found)
    return records


def curtain() -> str:
    """CSS that hides the page until the browser has looked for saved work, or for six seconds."""
    ready = f'[data-bn-visit="{state.visit().id}"]'
    return f":root:not({ready}) :is(.st-key-page, .st-key-topbar) {{ animation: bn-curtain 6s; }}"


def keep() -> None:
    """Call last in each run."""
    browser, visit = _browser(), state.visit()

    def handle(event: components.Event) -> None:
        if event.get("type") == "hello" and not browser.greeted:
            browser.greeted = True
            _greet(event)
        elif event.get("type") == "resend":
            browser.sent.clear()
        elif event.get("type") == "trouble":
            _report(browser, str(event.get("cause")))
            # A network that does not fit must not stop the rest from being saved.
            browser.too_large.update(map(str, event.get("networks", ())))

    tabs.note_changes()
    follow_changes()
    data: dict[str, Any] = {
        "language": visit.language,
        "chosen": tabs.tab().chosen_language,
        "slots": limits.AUTOSAVE_SLOTS,
        "parameter": links.PARAMETER,
        "connection": internals.CONNECTION_STATE,
        "progress": [topic.key for topic in saves.progress_topics(BLANK)],
    }
    with suppress(jobs.Stopped):  # packing was cut short, and the next run tries again
        data |= _records(browser)
    components.mount("autosave.js", "unseen-autosave", data, handle)
