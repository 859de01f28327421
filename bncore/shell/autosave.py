"""Keeps the scene in the visitor's browser. Saving rides on each run, and causes no run itself."""

from dataclasses import dataclass, field
from typing import Any

import msgspec

from bncore import limits
from bncore.errors import N_, Error, Message
from bncore.model.network import Network
from bncore.shell import tabs
from bncore.shell.tabs import Work
from bncore.shell.topics import BLANK
from bncore.toolkit.documents.i18n import LANGUAGES, _
from bncore.toolkit.widgets import components, jobs, state
from bncore.toolkit.workspace import links, saves

_HEAVY_CELLS = 50_000
_HEAVY_CHARACTERS = 50_000
_TROUBLES = {
    "full": N_(
        "This browser's storage is full, so your work is not being saved. Under Share, download "
        "the scene file, or delete some earlier work."
    ),
    "blocked": N_(
        "This browser does not let the app store anything, so your work is not being saved. To "
        "keep it, copy the link or download the scene file under Share."
    ),
    "large": N_(
        "This network is too large to be saved in the browser. To keep your work, download the "
        "scene file under Share."
    ),
}


@dataclass
class Browser:
    """What the server knows of the visitor's browser."""

    greeted: bool = False
    network: str = ""  # the key of the packed network that it was last sent
    too_large: str = ""  # ... and of one that cannot be packed
    reported: set[str] = field(default_factory=set)


def _browser() -> Browser:
    return state.transient(Browser)


def _report(browser: Browser, trouble: str) -> None:
    if trouble in _TROUBLES and trouble not in browser.reported:
        browser.reported.add(trouble)
        state.notify("warning", Message(_TROUBLES[trouble]))


def read(slot: Any) -> Work:
    """A slot as the browser sends it."""
    network = str(slot["network"])
    heavy = len(network) > _HEAVY_CHARACTERS
    found = jobs.run(None, saves.read, str(slot["record"]), network, BLANK, heavy=heavy)
    return Work(str(slot["id"])[:40], *found)


def _greet(event: components.Event) -> None:
    if event.get("language") in LANGUAGES:
        tabs.choose_language(event["language"])
    found: dict[str, Work | None] = {"saved": None, "back": None}
    for name in found:
        with state.refusals():
            found[name] = read(event[name]) if event.get(name) else None
    mine, continuing = bool(event.get("mine")), bool(event.get("continuing"))
    tabs.resume(found["saved"], found["back"], mine=mine, continuing=continuing)


def _packed(network: Network) -> str:
    heavy = network.cells > _HEAVY_CELLS
    return jobs.run(("packed", network.digest), saves.packed, network, heavy=heavy)


def _record(browser: Browser) -> dict[str, Any]:
    """What to store. The network is sent once; a browser that missed it asks again."""
    visit, tab = state.visit(), tabs.tab()
    save = msgspec.structs.replace(
        saves.save(visit.scene, visit.page, hide=visit.concealed),
        touched=tab.touched,
        edited=tab.edited,
        link=tab.link,
        start=tabs.start_key(),
        back=tab.back.slot if tab.back else "",
        presenting=visit.presenting,
    )
    data = {"slot": tab.slot, "record": msgspec.to_builtins(save)}
    if save.network in ("", browser.network):
        return data
    try:
        packed = "" if save.network == browser.too_large else _packed(visit.scene.network)
    except Error:  # the server is busy, and the next run tries again
        return {}
    if not packed:
        browser.too_large = save.network
        _report(browser, "large")
        return {}
    browser.network = save.network
    return data | {"network": packed}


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
            browser.network = ""
        elif event.get("type") == "trouble":
            _report(browser, str(event.get("cause")))

    tabs.note_changes()
    visit.changes.clear()
    data = {
        "language": visit.language,
        "chosen": tabs.tab().chosen_language,
        "slots": limits.AUTOSAVE_SLOTS,
        "parameter": links.PARAMETER,
    }
    components.mount("autosave.js", "unseen-autosave", data | _record(browser), handle)


def earlier_work(pages: dict[str, str]) -> None:
    """The list of other work in this browser. The browser draws it, as only it knows the list."""

    def handle(event: components.Event) -> None:
        tabs.open_scene(read(event["saved"]).shared)

    words = {
        "title": _("Earlier work in this browser"),
        "open": _("Open"),
        "remove": _("Delete"),
        "sure": _("Delete for good?"),
    }
    data = {"slot": tabs.tab().slot, "pages": pages, "words": words}
    components.mount("earlier.js", "earlier", data, handle)
