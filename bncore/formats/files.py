"""From bytes to a network and back, and the tables that pick the format."""

import gzip
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from bncore import limits
from bncore.errors import N_, Error, Message, some
from bncore.formats import (
    bif,
    dsc,
    dsl,
    hugin,
    markup,
    matlab,
    native,
    netica,
    tokens,
    uai,
    xdsl,
    xdsl_writer,
    xmlbif,
)
from bncore.formats.draft import Opened
from bncore.formats.names import Written
from bncore.formats.refusals import ChanceOnly, UnknownFormat, unknown_format
from bncore.formats.text import ENCODINGS, check_length, decoded, unpacked
from bncore.model.network import Network
from bncore.model.node import Node

__all__ = [
    "ENCODINGS",
    "FORMATS",
    "ChanceOnly",
    "Format",
    "UnknownFormat",
    "decoded",
    "read_bytes",
    "read_text",
    "write_bytes",
]


class Format(NamedTuple):
    title: str
    extensions: tuple[str, ...]
    write: Callable[[Network], Written]
    decisions: bool = True  # whether it holds decisions and utilities
    keeps_form: Callable[[Node], bool] = lambda node: False


_JSON = Format(
    "Bayes Workbench JSON", (".json",), lambda network: Written(native.write(network), [])
)
FORMATS = (
    _JSON,
    Format("BIF", (".bif",), bif.write, decisions=False),
    Format("XMLBIF", (".xml", ".xmlbif", ".bifxml", ".xbif"), xmlbif.write),
    Format("Hugin NET", (".net", ".hugin"), hugin.write),
    Format("GeNIe XDSL", (".xdsl",), xdsl_writer.write, keeps_form=xdsl_writer.keeps_form),
)
_COMMENTS = re.compile(rf"(?:\s++|{tokens.C_COMMENT}|[%#][^\n]*+)*+")
_READERS = (
    (dsc.SIGNATURE, dsc.read),
    (dsl.SIGNATURE, dsl.read),
    (re.compile(r"(?i)(?:network|variable|probability)\b(?!\s*+[=,;])"), bif.read),
    (
        re.compile(
            r"(?i)(?:net|class|node|discrete|continuous|decision|utility|potential)\b(?!\s*+[=,;])"
        ),
        hugin.read,
    ),
    (re.compile(r"(?i)(?:bnet|define)\b(?!\s*+[=,;])"), netica.read),
    (re.compile(r"(?i)(?:bayes|markov)\b(?!\s*+[=,;])"), uai.read),
)


def read_bytes(data: bytes, encoding: str | None = None) -> Opened:
    """The network in a file of any format, plain or gzipped."""
    text, notes = decoded(unpacked(data), encoding)
    try:
        network, more = read_text(text)
    except Error as error:
        if not notes:
            raise
        # A wrong guess can turn part of a character into a bracket.
        raise type(error)(N_("{cause} {note}"), cause=error.message, note=notes[0]) from None
    return Opened(network, notes + more)


def read_text(text: str) -> Opened:
    check_length(len(text))
    text = text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")
    start = text.lstrip()[:1]
    if not start:
        raise Error(N_("There is nothing to open: the file or text is empty."))
    if start == "{":
        return Opened(native.read(text), [])
    if start == "<":
        root = markup.parse(text)
        if root.tag == "smile":
            return xdsl.read(root)
        if root.tag == "network" or root.all("network"):
            return xmlbif.read(root)
    else:
        after_comments = tokens.end_of(_COMMENTS, text, 0)
        for signature, read in _READERS:
            if signature.match(text, after_comments):
                return read(text)
    if matlab.SIGNATURE.search(text):
        return matlab.read(text)
    raise unknown_format()


def write_bytes(network: Network, filename: str) -> tuple[bytes, list[Message]]:
    """The file that the name's extension asks for, and notes on what it could not hold."""
    plain = filename.lower().removesuffix(".gz")
    chosen = next((format_ for format_ in FORMATS if plain.endswith(format_.extensions)), None)
    if chosen is None:
        raise Error(
            N_("“{name}” names no format that can be written. End it with one of: {extensions}."),
            name=filename,
            extensions=[format_.extensions[0] for format_ in FORMATS],
        )
    if not (chosen.decisions or network.chance_only):
        raise ChanceOnly(
            N_(
                "{format} cannot hold decisions or utilities ({names}). Save as JSON, XMLBIF, NET "
                "or XDSL, or save only the chance part."
            ),
            format=chosen.title,
            names=some([*network.decisions, *network.utilities]),
        )
    text, notes = chosen.write(network)
    notes = [*notes, *([] if chosen is _JSON else _losses(network, chosen))]
    data = text.encode(errors="replace")
    if len(data) > limits.FILE_BYTES:
        template = N_("This file is larger than {limit} MB, so it cannot be opened here again.")
        notes = [*notes, Message(template, limit=limits.FILE_BYTES // 2**20)]
    return gzip.compress(data, mtime=0) if filename.lower().endswith(".gz") else data, notes


def _losses(network: Network, format_: Format) -> Iterator[Message]:
    losses = {
        N_("These nodes were saved as plain tables, without their rule or noisy-OR: {names}."): [
            node.name for node in network if node.form and not format_.keeps_form(node)
        ],
        N_("These nodes have unfilled rows, which other programs take for real: {names}."): (
            network.unfilled
        ),
        N_("Only JSON keeps scenarios, so these were left out: {names}."): [
            scenario.name for scenario in network.scenarios
        ],
    }
    return (Message(text, names=some(found)) for text, found in losses.items() if found)
