"""From a file's bytes to its text."""

import gzip
import io
import math
import re
import zlib
from contextlib import suppress

import charset_normalizer

from bncore import limits
from bncore.errors import N_, Error, Message, TooLarge
from bncore.formats import markup
from bncore.formats.refusals import UnknownFormat, unknown_format

ENCODINGS = {
    "utf_8": "UTF-8",
    "utf_16": "UTF-16",
    "gb18030": "GB18030",
    "big5": "Big5",
    "cp1252": "Windows-1252",
}
_CHINESE_WORD = re.compile(r"(?<![A-Za-z])[\u4e00-\u9fff]++(?![A-Za-z])")


def check_length(length: int) -> None:
    if length > limits.FILE_BYTES:
        template = N_("The file is larger than {limit} MB, packed or unpacked. Use a smaller one.")
        raise TooLarge(template, limit=limits.FILE_BYTES // 2**20)


def unpacked(data: bytes) -> bytes:
    check_length(len(data))
    if data.startswith(b"PK\x03\x04"):
        raise UnknownFormat(
            N_("This is a ZIP archive. Unpack it, and open the network file inside.")
        )
    if data.startswith(b"\x1f\x8b"):
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(limits.FILE_BYTES + 1)
        except (OSError, EOFError, zlib.error):
            raise Error(N_("The gzip file is damaged or cut short. Get a new copy.")) from None
        check_length(len(data))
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
    if guess and (guess.encoding.startswith("utf") or data.isascii()):
        return str(guess), []
    declared = markup.declared_encoding(data)
    # GeNIe declares the Western encoding on a Chinese Windows too.
    if declared and not (declared == "cp1252" and _CHINESE_WORD.search(str(guess))):
        with suppress(ValueError):
            return data.decode(declared), []
    if guess is None:
        raise unknown_format()
    template = N_(
        "The file is not Unicode, and was read as {encoding}. If names look wrong, open it again "
        "with another encoding."
    )
    return str(guess), [Message(template, encoding=ENCODINGS[guess.encoding])]
