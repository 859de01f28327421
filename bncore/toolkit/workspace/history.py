"""Undo and redo for the network and its evidence: two lists of old scenes."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from bncore import limits
from bncore.model.network import Network
from bncore.toolkit.workspace.scene import Scene

_NODE_BYTES = 1_000  # a node's objects, apart from its table


@dataclass(frozen=True)
class _Entry:
    scene: Scene
    size: int  # the bytes that keeping it costs


@dataclass(frozen=True)
class History:
    past: tuple[_Entry, ...] = ()
    future: tuple[_Entry, ...] = ()


def _extra_bytes(old: Network, new: Network) -> int:
    """An edit shares its untouched nodes with the network before it, so those are free."""
    if old is new:
        return 0
    shared = set(map(id, new))
    own = sum(node.table.nbytes + _NODE_BYTES for node in old if id(node) not in shared)
    return own + 200 * len(old)


def _pushed(entries: tuple[_Entry, ...], old: Scene, new: Scene) -> tuple[_Entry, ...]:
    """The latest entry always stays, so that one undo works whatever the network's size."""
    entry = _Entry(_restored(Scene(), old), _extra_bytes(old.network, new.network))
    entries = (*entries, entry)[-limits.UNDO_STEPS :]
    while len(entries) > 1 and sum(entry.size for entry in entries) > limits.UNDO_BYTES:
        entries = entries[1:]
    return entries


def _restored(now: Scene, then: Scene) -> Scene:
    return replace(
        now,
        network=then.network,
        example=then.example,
        evidence=then.evidence,
        query=then.query,
        selected=then.selected,
        inference=replace(now.inference, order=then.inference.order),
    )


def recorded(history: History, old: Scene, new: Scene) -> History:
    if old.network == new.network and old.evidence == new.evidence:
        return history
    return History(_pushed(history.past, old, new))


def undo(history: History, now: Scene) -> tuple[History, Scene]:
    if not history.past:
        return history, now
    then = _restored(now, history.past[-1].scene)
    return History(history.past[:-1], _pushed(history.future, now, then)), then


def redo(history: History, now: Scene) -> tuple[History, Scene]:
    mirrored, then = undo(History(history.future, history.past), now)
    return History(mirrored.future, mirrored.past), then


def mapped(history: History, change: Callable[[Scene], Scene]) -> History:
    """The history with each of its scenes changed, as by a translation."""
    past, future = (
        tuple(replace(entry, scene=change(entry.scene)) for entry in entries)
        for entries in (history.past, history.future)
    )
    return History(past, future)
