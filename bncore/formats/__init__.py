"""Reading and writing network files."""

import warnings
from collections.abc import Iterable
from os import PathLike
from pathlib import Path

from bncore import limits
from bncore.errors import Message
from bncore.formats import disk
from bncore.formats.draft import Opened
from bncore.formats.files import read_bytes, read_typed, write_bytes
from bncore.model import edits
from bncore.model.checks import check_type
from bncore.model.network import Network


def load(path: str | Path, *, encoding: str | None = None) -> Network:
    """The network in a file of any supported format, which is told by the file's content.

    `encoding` replaces the guess. Anything that was changed or left out is a warning.
    """
    network, notes = read_path(path, encoding)
    warn(notes)
    return network


def parse(text: str) -> Network:
    """The network that a text describes: arrows, DOT, DAGitty, bnlearn, or any supported format.

    The nodes of a bare structure are true or false, and their tables are uniform.

    >>> parse("Rain -> Wet <- Sprinkler")["Wet"].parents
    ('Rain', 'Sprinkler')
    """
    check_type(text, str)
    network, notes = read_typed(text)
    warn(notes)
    return network


def save(network: Network, path: str | Path, *, chance_part: bool = False) -> None:
    """Write .json, .bif, .xml (XMLBIF), .net, .xdsl or .csv, gzipped if the name ends in .gz.

    Anything that the format cannot hold is a warning. BIF refuses decisions and utilities;
    `chance_part` leaves out the utilities, and makes each decision a root with equal chances.
    """
    check_type(network, Network)
    warn(write_path(edits.chance_part(network) if chance_part else network, path))


def read_path(path: str | Path, encoding: str | None = None) -> Opened:
    _check_path(path)
    if encoding is not None:
        check_type(encoding, str)
    return read_bytes(disk.read(Path(path), limits.FILE_BYTES), encoding)


def write_path(network: Network, path: str | Path) -> list[Message]:
    _check_path(path)
    data, notes = write_bytes(network, Path(path).name)
    disk.write(Path(path), data)
    return notes


def _check_path(path: object) -> None:
    if not isinstance(path, PathLike):
        check_type(path, str)


def warn(notes: Iterable[Message]) -> None:
    for note in notes:
        warnings.warn(str(note), stacklevel=3)
