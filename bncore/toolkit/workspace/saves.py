"""Autosave's form of a scene: the scene format, with one's own network packed apart from the rest.

A click then rewrites a few hundred characters, however large the network is.
"""

import base64
import zlib
from dataclasses import replace
from typing import Any

import msgspec

from bncore import limits
from bncore.errors import N_, Error
from bncore.formats import native
from bncore.model.network import Network
from bncore.toolkit.workspace import stored
from bncore.toolkit.workspace.scene import Scene
from bncore.toolkit.workspace.stored import Shared
from bncore.toolkit.workspace.translated import example_language


class Save(msgspec.Struct, frozen=True):
    """One slot in the browser's storage."""

    scene: str  # JSON text, because a JavaScript object would reorder keys such as "2" and "1"
    network: str = ""  # the key of the packed network, unless the scene names an example
    version: int = stored.VERSION
    title: str = ""
    page: str = "network"
    touched: bool = False  # the visitor has changed something since it was opened
    edited: bool = False  # ... in the network itself
    link: str = ""  # the fingerprint of the link that it came from
    start: str = ""  # ... and of the network that the server starts visitors on
    back: str = ""  # the slot of the work that it displaced
    presenting: bool = False


def key(network: Network) -> str:
    return network.digest[:24]


def save(scene: Scene, page: str, *, hide: bool = False) -> Save:
    shared = stored.taken(scene, page, hide=hide)
    apart = example_language(scene) is None
    if apart:
        rest = {name: value for name, value in shared.parts.items() if name != "network"}
        shared = replace(shared, parts=rest)
    title = ", ".join(scene.network.names[:4])[:80]
    text = stored.write(shared).decode()
    return Save(text, key(scene.network) if apart else "", title=title, page=page)


def packed(network: Network) -> str:
    """Empty if the network is too large to keep in a browser."""
    if network.cells > limits.AUTOSAVE_CELLS:
        return ""
    text = msgspec.json.encode(native.to_data(network))
    if len(text) > limits.FILE_BYTES:
        return ""
    made = base64.b64encode(zlib.compress(text, 3)).decode()
    return made if len(made) <= limits.AUTOSAVE_CHARACTERS else ""


def _unpacked(text: str) -> Any:
    unpacker = zlib.decompressobj()
    data = unpacker.decompress(base64.b64decode(text, validate=True), limits.FILE_BYTES)
    if not unpacker.eof:
        raise _unreadable()
    return stored.parsed(data)


def read(record: str, network: str, blank: Scene) -> tuple[Save, Shared]:
    """A slot's text, and the packed network that it names."""
    if max(len(record), len(network)) > limits.AUTOSAVE_CHARACTERS:
        raise _unreadable()
    try:
        saved = msgspec.json.decode(record, type=Save)
        data = stored.parsed(saved.scene)
        if saved.version not in (1, stored.VERSION) or not isinstance(data, dict):
            raise _unreadable()
        if saved.network:
            data["network"] = _unpacked(network)
        return saved, stored.from_data(data, blank)
    except (Error, ValueError, zlib.error, msgspec.DecodeError, RecursionError):
        raise _unreadable() from None


def _unreadable() -> Error:
    return Error(
        N_(
            "The work saved in this browser is damaged, or comes from a newer copy of the app, so "
            "it was not opened. It has been left as it is, and new work is saved beside it."
        )
    )
