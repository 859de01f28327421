"""A file's bytes, or a refusal that names its path."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from itertools import islice
from pathlib import Path

from bncore.errors import N_, Error
from bncore.formats.text import check_length

_PIECE = 2**16  # bytes


def read(path: Path, most: int) -> bytes:
    """Raises `TooLarge` beyond `most` bytes. A pipe has no size, so it is read to find out."""
    template = N_("The file “{path}” cannot be read: {cause}. Check the path.")
    with _refusing(template, path), path.open("rb") as file:
        check_length(path.stat().st_size, most)
        # In pieces, since one read sets aside room for all that it is asked for.
        data = b"".join(islice(iter(partial(file.read, _PIECE), b""), most // _PIECE + 1))
    check_length(len(data), most)
    return data


def write(path: Path, content: bytes) -> None:
    with writing(path):
        path.write_bytes(content)


def writing(path: Path) -> AbstractContextManager[None]:
    """For several steps, such as making a folder and filling it."""
    return _refusing(N_("The file “{path}” cannot be written: {cause}. Check the path."), path)


@contextmanager
def _refusing(template: str, path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        failed = getattr(error, "filename", None) or path
        cause = getattr(error, "strerror", None) or str(error)
        raise Error(template, path=str(failed)[:200], cause=cause) from None
