"""The Open and Save menus."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import PurePath

import streamlit as st

from bncore import limits
from bncore.errors import N_, Error, Message
from bncore.formats import files
from bncore.formats.draft import Opened
from bncore.model import edits
from bncore.toolkit.documents import spreadsheet
from bncore.toolkit.documents.i18n import _, language
from bncore.toolkit.widgets import beliefs, inputs, outputs, state, work
from bncore.toolkit.workspace.scene import Scene, opened
from bncore.topics.network.views import pgmpy_script

_HEAVY_CELLS = 20_000
_HEAVY_BYTES = 30_000
_WIDTH = 420


@dataclass
class _Menus:
    opened: int = 0
    uploads: int = 0
    suffix: str = ".json"


def open_menu() -> None:
    """A popover that opens an uploaded file or pasted text."""
    menus = state.transient(_Menus)
    # New keys close the popover and empty its widgets, so the same file can be chosen again.
    turn, uploads = menus.opened, menus.uploads
    with (
        st.popover(_("Open"), icon=":material/folder_open:", key=f"open-{turn}"),
        st.container(width=_WIDTH),
    ):
        upload, text, encoding = f"upload-{uploads}", f"pasted-{turn}", f"encoding-{turn}"
        st.file_uploader(
            _("Open a file"),
            key=upload,
            on_change=state.action(_open_upload, upload, encoding),
            max_upload_size=limits.FILE_BYTES // 2**20,
        )
        st.caption(
            _("BIF, XMLBIF, Hugin, GeNIe, Netica, UAI, MATLAB factors or JSON; gzipped too.")
        )
        with st.form(f"paste-{turn}", border=False):
            st.text_area(_("Or paste its text"), key=text, height=100)
            st.form_submit_button(_("Open the text"), on_click=state.action(_open_text, text))
        st.selectbox(
            _("File encoding, if names look wrong"),
            files.ENCODINGS,
            index=None,
            format_func=files.ENCODINGS.__getitem__,
            placeholder=_("Automatic"),
            key=encoding,
        )


def _open_upload(key: str, encoding_key: str) -> None:
    upload, encoding = st.session_state.get(key), st.session_state.get(encoding_key)
    if upload is not None:
        state.transient(_Menus).uploads += 1
        stem = PurePath(re.sub(r"(?i)\.gz$", "", upload.name)).stem
        data = upload.getvalue()
        packed = data.startswith(b"\x1f\x8b")  # a small file can unpack to a large network
        _open(lambda: files.read_bytes(data, encoding), packed or len(data) > _HEAVY_BYTES, stem)


def _open_text(key: str) -> None:
    text = st.session_state.get(key, "")
    _open(lambda: files.read_text(text), len(text) > _HEAVY_BYTES)


def _open(read: Callable[[], Opened], large: bool, stem: str = "") -> None:
    """A network with no name of its own takes `stem`, so that downloads are named after it."""
    with work.heavy(large):
        network, notes = read()
        if stem and not network.name:
            network = edits.set_title(network, stem)
        state.change(opened(state.scene(), network))
    state.transient(_Menus).opened += 1
    for note in notes:
        state.notify("warning", note)


def save_menu() -> None:
    """A popover that downloads the network, its tables or its beliefs, or shows it as code."""
    menu = st.popover(_("Save"), icon=":material/download:", key="save", on_change="rerun")
    if not menu.open:
        return
    menus, scene = state.transient(_Menus), state.scene()
    choices = {format_.extensions[0]: format_.title for format_ in files.FORMATS} | {
        "-beliefs.csv": _("Beliefs (CSV)"),
        "-tables.csv": _("Tables (CSV)"),
        ".py": _("Copy as code"),
    }
    suffix = menus.suffix
    with menu, st.container(width=_WIDTH):
        choose = inputs.bound(
            st.pills, "save-as", suffix, lambda new: setattr(menus, "suffix", new)
        )
        choose(_("Save as"), list(choices), format_func=choices.__getitem__, required=True)
        try:
            _offer(scene, suffix)
        except Error as error:
            outputs.alert("error", error)


def _offer(scene: Scene, suffix: str) -> None:
    key = (
        "saved",
        suffix,
        scene.network.digest,
        ascii((scene.query, scene.evidence)),
        language.get(),
    )
    data, notes = work.cached(key, lambda: _saved(scene, suffix), lambda made: len(made[0]))
    if notes:
        with st.container(height=160 if len(str(notes[0])) > 300 else "content", border=False):
            for note in notes:
                outputs.alert("warning", note)
    st.caption(_(_ABOUT[suffix]))
    if suffix == ".py" and len(data) <= limits.CODE_BYTES:
        st.code(data.decode(), height=220)
    stem = "-".join(re.findall(r"\w+", scene.network.name))[:60] or "network"
    st.download_button(
        _("Download"),
        data,
        stem + suffix,
        on_click="ignore",
        type="primary",
        icon=":material/download:",
    )


_ABOUT = {
    ".json": N_("Keeps the whole network. The best choice for opening it here again."),
    ".bif": N_("For pgmpy and bnlearn, and for pyAgrum if the names are in plain ASCII."),
    ".xml": N_("For Weka, AIspace and SamIam."),
    ".net": N_("For Hugin, SamIam and Netica. Positions are rounded to whole pixels."),
    ".xdsl": N_("For GeNIe. Parents are listed first, and positions are rounded to whole pixels."),
    "-beliefs.csv": N_("Every node's belief, given the evidence."),
    "-tables.csv": N_("Every node's table."),
    ".py": N_("A pgmpy script that builds the network and asks the current question."),
}


def _saved(scene: Scene, suffix: str) -> tuple[bytes, list[Message]]:
    network, evidence = scene.network, scene.evidence
    with work.heavy(network.cells > _HEAVY_CELLS):
        if suffix == "-beliefs.csv":
            marginals = beliefs.beliefs(network, evidence).marginals
            return spreadsheet.beliefs(network, marginals, evidence), []
        if suffix == "-tables.csv":
            return spreadsheet.tables(network), []
        if suffix == ".py":
            return pgmpy_script.script(network, scene.query, evidence).encode(), []
        return files.write_bytes(network, suffix)
