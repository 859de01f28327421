"""The files that were handed in, alone or in a ZIP. One that cannot be read stops no other."""

import io
import zipfile
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field

from bncore import limits
from bncore.errors import N_, Error, Message, TooLarge
from bncore.topics.homework import files

# The other methods may unpack any amount in one step.
_METHODS = zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED
_ZIP_FAULTS = zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError
_NAME_CHARACTERS = 300


@dataclass(frozen=True)
class File:
    name: str  # for people to read, and never a path to write to
    content: bytes = b""
    refusal: Message | None = field(default=None, compare=False)


def check_amount(count: int, size: int) -> None:
    if count > limits.HAND_INS or size > limits.UNPACKED_BYTES:
        raise TooLarge(
            N_("At most {count:,} files and {size} MB can be marked at once. Split them up."),
            count=limits.HAND_INS,
            size=limits.UNPACKED_BYTES // 2**20,
        )


def is_clutter(name: str) -> bool:
    """What a system adds to a folder or a ZIP by itself."""
    *folders, last = name.split("/")
    return "__MACOSX" in folders or last in ("", ".DS_Store", "Thumbs.db", "desktop.ini")


def _member(archive: zipfile.ZipFile, member: zipfile.ZipInfo, name: str) -> File:
    try:
        files.check_hand_in_size(member.file_size)
        if member.compress_type in _METHODS:
            with archive.open(member) as source:
                return File(name, source.read(member.file_size + 1))
    except Error as error:
        return File(name, refusal=error.message)
    except _ZIP_FAULTS:
        pass
    words = N_("This file cannot be unpacked. Unpack it yourself, and add it alone.")
    return File(name, refusal=Message(words))


def _members(name: str, content: bytes) -> list[File]:
    try:
        archive = zipfile.ZipFile(io.BytesIO(content))
    except _ZIP_FAULTS:
        raise Error(N_("This ZIP is damaged. Download it again.")) from None
    members = [member for member in archive.infolist() if not is_clutter(member.filename)]
    # A scan of the working may lie beside a hand-in. It is never unpacked, so it does not count.
    read = (m.file_size for m in members if m.file_size <= limits.HAND_IN_BYTES)
    check_amount(len(members), sum(read))
    if not members:
        raise Error(N_("This ZIP is empty. Download it again."))
    return [_member(archive, m, f"{name}/{m.filename[-_NAME_CHARACTERS:]}") for m in members]


def unpacked(name: str, content: bytes) -> list[File]:
    try:
        if content.startswith(b"PK") and name.lower().endswith(".zip"):
            return _members(name, content)
        files.check_hand_in_size(len(content))
    except Error as error:
        return [File(name, refusal=error.message)]
    return [File(name, content)]


def joined(old: Sequence[File], new: Sequence[File]) -> list[File]:
    """A file that is added again counts once."""
    known = list(dict.fromkeys([*old, *new]))
    check_amount(len(known), sum(len(file.content) for file in known))
    return known
