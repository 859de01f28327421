"""What a visitor has made, kept piece by piece, so that opening one thing never loses another.

Editing a piece rewrites it under its id. Only the tab that made an id writes to it.
"""

import hashlib
import secrets
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import msgspec

from bncore.toolkit.workspace import history, stored
from bncore.toolkit.workspace.saves import Save
from bncore.toolkit.workspace.scene import Scene
from bncore.toolkit.workspace.stored import Shared
from bncore.toolkit.workspace.topic import Topic

_RECENT = 8  # pieces that a tab can go on with under their old id
_RESENT = 5
_TITLE_CHARACTERS = 80


class Packed(NamedTuple):
    """A piece that has been closed, and so need not keep its network alive."""

    save: Save
    network: str  # empty if it has none of its own, or one that is too large


@dataclass(frozen=True)
class Piece:
    digest: str
    title: str = ""
    shared: Shared | Packed | None = None  # None once the browser is known to have it
    continues: str = ""  # the id under which the browser holds what this was opened from
    continued: str = ""  # ... and its digest then, unless that row stays and only lends its name


@dataclass
class OwnWork:
    pieces: dict[str, Piece] = field(default_factory=dict)  # by id, the latest change last
    open: dict[str, str] = field(default_factory=dict)  # the id on each page
    # By digest, what a piece's first edit `continues`, where another tab made it.
    origins: dict[str, tuple[str, str]] = field(default_factory=dict)


def digest(topic: Topic[Any], scene: Scene) -> str:
    """Tells a piece from others. Evidence and steps are kept with it, but make it no other."""
    network = scene.network.digest if topic.restart else ""
    content = msgspec.json.encode(
        [topic.address, network, stored.plain(history.work_in(topic, scene))]
    )
    return hashlib.sha256(content).hexdigest()[:16]


def _shared(topic: Topic[Any], scene: Scene) -> Shared:
    refused = tuple(entry for entry in scene.refused if entry.page == topic.address)
    keys = *stored.needed(topic.address, scene), "refused"
    return stored.taken(replace(scene, refused=refused), topic.address, keys)


def _touched(topic: Topic[Any], old: Scene, new: Scene) -> bool:
    if old[topic] != new[topic] or (topic.restart and history.network_changed(old, new)):
        return True
    return any(
        entry.page == topic.address and (entry in old.refused) != (entry in new.refused)
        for entry in (*old.refused, *new.refused)
    )


def _id_of(work: OwnWork, wanted: str) -> str | None:
    return next((id_ for id_, piece in work.pieces.items() if piece.digest == wanted), None)


def take_up(work: OwnWork, scene: Scene) -> None:
    """Go on with the pieces that this scene shows."""
    for topic in scene.parts:
        if topic.own_work(scene) is not None and (id_ := _id_of(work, digest(topic, scene))):
            work.open[topic.address] = id_


def record(work: OwnWork, old: Scene, new: Scene) -> list[Piece]:
    """Follow one change of scene. Returns the pieces that it put out of sight."""
    left = []
    for topic in (topic for topic in new.parts if _touched(topic, old, new)):
        page, title, opened = topic.address, topic.own_work(new), old.opening != new.opening
        now = "" if title is None else digest(topic, new)
        if title is None or opened:
            if (former := work.open.pop(page, None)) and opened and former in work.pieces:
                left += [work.pieces[former]] * (work.pieces[former].digest != now)
            if title is None:
                continue
        elif page not in work.open and now == digest(topic, old):
            continue  # someone else's, or a copy, that has only been looked at
        id_ = work.open.get(page) or (opened and _id_of(work, now)) or secrets.token_hex(6)
        if (piece := work.pieces.pop(id_, None)) is None:
            origin = work.origins.pop(now if opened else digest(topic, old), ("", ""))
            piece = Piece(now, "", None, *origin)
        title = title[:_TITLE_CHARACTERS]
        work.pieces[id_] = replace(piece, digest=now, title=title, shared=_shared(topic, new))
        work.open[page] = id_
    for id_ in [id_ for id_ in work.pieces if id_ not in work.open.values()][:-_RECENT]:
        del work.pieces[id_]
    return [piece for piece in left if piece.title]


def unsettled(work: OwnWork) -> dict[str, Piece]:
    """Those to send with each run, since the browser may skip one: the open and the latest."""
    latest = {*list(work.pieces)[-_RESENT:], *work.open.values()}
    return {id_: piece for id_, piece in work.pieces.items() if id_ in latest}


def forget(work: OwnWork, ids: Collection[str]) -> None:
    """They were deleted from the browser's list, and must not be written there again."""
    work.pieces = {id_: piece for id_, piece in work.pieces.items() if id_ not in ids}
    work.open = {page: id_ for page, id_ in work.open.items() if id_ not in ids}


def continue_from(work: OwnWork, id_: str, stored_digest: str, page: str) -> None:
    """The piece on this page was opened from the browser's list, and takes that row's place."""
    if (own := work.open.get(page)) is None:  # a copy of it was on the page already
        work.origins[stored_digest] = id_, stored_digest
    elif own != id_:
        work.pieces[own] = replace(work.pieces[own], continues=id_, continued=stored_digest)
