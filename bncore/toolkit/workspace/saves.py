"""Autosave's form of a scene: the scene format, with one's own network packed apart from the rest.

A click then rewrites a few hundred characters, however large the network is.
"""

import base64
import itertools
import zlib
from collections.abc import Iterable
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
from bncore.toolkit.workspace.topic import Topic
from bncore.toolkit.workspace.translated import example_language


class Save(msgspec.Struct, frozen=True):
    """A tab's slot, or a piece of My work, in the browser's storage."""

    scene: str  # JSON text, because a JavaScript object would reorder keys such as "2" and "1"
    network: str = ""  # the key of the packed network, unless the scene names an example
    version: int = stored.VERSION
    title: str = ""
    page: str = "network"
    touched: bool = False  # the visitor has changed something since it was opened
    edited: bool = False  # ... other than evidence, or where they are looking
    link: str = ""  # the fingerprint of the link that it came from
    start: str = ""  # ... and of the network that the server starts visitors on
    back: str = ""  # the slot of the work that it displaced
    presenting: bool = False
    visit: str = ""  # the one that wrote it, which the server may still remember
    opening: int = 0  # the scene's
    pieces: dict[str, str] = {}  # the digest of each piece of My work that the tab writes to
    digest: str = ""  # of a piece itself


def key(network: Network) -> str:
    return network.digest[:24]


def _apart(shared: Shared) -> Network | None:
    """The network, unless the scene has none or names an example."""
    network: Network | None = shared.parts.get("network")
    if network is None or example_language(Scene(network, shared.parts["example"])):
        return None
    return network


def save(shared: Shared) -> tuple[Save, Network | None]:
    """The record, and the network to be packed beside it."""
    if (network := _apart(shared)) is not None:
        shared = replace(shared, parts={k: v for k, v in shared.parts.items() if k != "network"})
    text = stored.write(shared).decode()
    return Save(text, "" if network is None else key(network), page=shared.page), network


def without_network(shared: Shared, blank: Scene) -> Shared:
    """What can still be saved when the network cannot."""
    gone = stored.with_network(blank)
    return replace(shared, parts={k: v for k, v in shared.parts.items() if k not in gone})


def progress_topics(scene: Scene) -> list[Topic[Any]]:
    """Those whose state only ever adds up, and is no piece of My work, such as Practice's."""
    plain = Topic("", "", "", object, lambda _scene: ())
    return [
        topic
        for topic in scene.parts
        if topic.received is not plain.received and topic.own_work is plain.own_work
    ]


def with_progress(shared: Shared, others: Iterable[Shared], blank: Scene) -> Shared:
    """Saved work with what other tabs have added up. It still shows what it showed."""
    parts = dict(shared.parts)
    for topic, other in itertools.product(progress_topics(blank), others):
        own = parts.get(topic.key, blank[topic])
        both = topic.received(own, other.parts.get(topic.key, own))
        parts[topic.key] = topic.received(both, own)
    return replace(shared, parts=parts)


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
