"""The list of all that was made in this browser. The browser draws it, as only it has the list."""

import streamlit as st

from bncore.shell import autosave, tabs
from bncore.shell.topics import TOPICS
from bncore.toolkit.documents.i18n import _
from bncore.toolkit.widgets import components, state
from bncore.toolkit.workspace import own_work
from bncore.toolkit.workspace.own_work import OwnWork


def _handle(event: components.Event) -> None:
    if "deleted" in event:
        autosave.deleted(event["deleted"])
        return
    slot = autosave.read(event["saved"])
    tabs.open_scene(slot.shared, way_back=not slot.save.digest)
    autosave.follow_changes()
    own_work.continue_from(state.transient(OwnWork), slot.id, slot.save.digest, slot.shared.page)


def menu() -> None:
    key = f"top-my-work-{tabs.tab().slot}"  # so it closes when something has been opened
    box = st.popover(_("My work"), icon=":material/folder_copy:", key=key, on_change="rerun")
    if not box.open:
        return
    autosave.follow_changes()
    words = {
        "about": _("What you make is kept in this browser, and nowhere else, until you delete it."),
        "empty": _("Nothing yet. Change an example, or start something of your own."),
        "name": _("Name"),
        "untitled": _("Untitled"),
        "open": _("Open"),
        "isOpen": _("Open now"),
        "remove": _("Delete"),
        "sure": _("Delete for good?"),
    }
    work = state.transient(OwnWork)
    data = {
        "open": [work.pieces[id_].digest for id_ in work.open.values()],
        "pages": {topic.address: _(topic.title) for topic in TOPICS},
        "words": words,
    }
    with box, st.container(key="my-work"):
        components.mount("my-work.js", "my-work-list", data, _handle)
