"""From bytes to a network and back, and the table that picks the format."""

import gzip
import io
import math
import re
import zlib
from collections.abc import Callable
from typing import NamedTuple

import charset_normalizer

from bncore import limits
from bncore.errors import N_, Error, Message, TooLarge
from bncore.formats import bif, hugin, markup, matlab, native, netica, tokens, uai, xdsl, xmlbif
from bncore.formats.draft import Opened
from bncore.formats.names import Written
from bncore.model.network import Network


class UnknownFormat(Error):
    """The file is no network. It may be a table of cases."""


class Format(NamedTuple):
    title: str
    extensions: tuple[str, ...]
    write: Callable[[Network], Written]


FORMATS = (
    Format("Bayes Workbench JSON", (".json",), lambda network: Written(native.write(network), [])),
    Format("BIF", (".bif",), bif.write),
    Format("XMLBIF", (".xml", ".xmlbif", ".bifxml", ".xbif"), xmlbif.write),
    Format("Hugin NET", (".net", ".hugin"), hugin.write),
    Format("GeNIe XDSL", (".xdsl",), xdsl.write),
)
ENCODINGS = {
    "utf_8": "UTF-8",
    "utf_16": "UTF-16",
    "gb18030": "GB18030",
    "big5": "Big5",
    "cp1252": "Windows-1252",
}
_FIRST_WORD = re.compile(rf"(?:\s++|{tokens.C_COMMENT}|[%#][^\n]*+)*+(\w*+|.)(\s*+=)?")
_READERS = {
    "network variable probability": bif.read,
    "net class node discrete continuous decision utility potential": hugin.read,
    "bnet define": netica.read,
    "bayes markov": uai.read,
}


def read_bytes(data: bytes, encoding: str | None = None) -> Opened:
    """The network in a file of any format, plain or gzipped."""
    text, notes = decoded(_unpacked(data), encoding)
    try:
        network, more = read_text(text)
    except Error as error:
        if not notes:
            raise
        # A wrong guess can turn part of a character into a bracket.
        raise type(error)(N_("{cause} {note}"), cause=error.message, note=notes[0]) from None
    return Opened(network, notes + more)


def read_text(text: str) -> Opened:
    _check_length(len(text))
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
    elif (first := _FIRST_WORD.match(text)) and not first[2]:
        for starts, read in _READERS.items():
            if first[1].lower() in starts.split():
                return read(text)
    if matlab.SIGNATURE.search(text):
        return matlab.read(text)
    raise _unknown()


def _unknown() -> Error:
    return UnknownFormat(
        N_(
            "This is not a network in a known format. Save it as BIF, XMLBIF, Hugin NET, "
            "GeNIe XDSL, Netica DNE (not .neta), UAI or MATLAB factors."
        )
    )


def _check_length(length: int) -> None:
    if length > limits.FILE_BYTES:
        template = N_("The file is larger than {limit} MB, packed or unpacked. Use a smaller one.")
        raise TooLarge(template, limit=limits.FILE_BYTES // 2**20)


def _unpacked(data: bytes) -> bytes:
    _check_length(len(data))
    if data.startswith(b"PK\x03\x04"):
        raise UnknownFormat(
            N_("This is a ZIP archive. Unpack it, and open the network file inside.")
        )
    if data.startswith(b"\x1f\x8b"):
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(limits.FILE_BYTES + 1)
        except (OSError, EOFError, zlib.error):
            raise Error(N_("The gzip file is damaged or cut short. Get a new copy.")) from None
        _check_length(len(data))
    return data


def decoded(data: bytes, encoding: str | None) -> tuple[str, list[Message]]:
    if encoding:
        try:
            return data.decode(encoding), []
        except (LookupError, ValueError):
            template = N_("The file cannot be read as “{encoding}”. Try one of: {known}.")
            raise Error(template, encoding=encoding, known=list(ENCODINGS.values())) from None
    candidates = ["ascii", *ENCODINGS, "utf_16_le", "utf_16_be"]
    # A network is not prose, so no reading is too messy; and valid UTF-8 is no coincidence.
    guesses = charset_normalizer.from_bytes(data, cp_isolation=candidates, threshold=math.inf)
    guess = max(guesses, key=lambda match: match.encoding == "utf_8", default=None)
    if guess is None:
        raise _unknown()
    template = N_(
        "The file is not Unicode, and was read as {encoding}. If names look wrong, open it again "
        "with another encoding."
    )
    if guess.encoding.startswith("utf") or data.isascii():
        return str(guess), []
    return str(guess), [Message(template, encoding=ENCODINGS[guess.encoding])]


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
    text, notes = chosen.write(network)
    data = text.encode(errors="replace")
    if len(data) > limits.FILE_BYTES:
        template = N_("This file is larger than {limit} MB, so it cannot be opened here again.")
        notes = [*notes, Message(template, limit=limits.FILE_BYTES // 2**20)]
    return gzip.compress(data, mtime=0) if filename.lower().endswith(".gz") else data, notes
