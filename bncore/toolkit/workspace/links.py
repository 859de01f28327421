"""Share links. A token is its version, then the deflated scene and a CRC-32, in base 32.

Base 32 is letters and digits only, so no chat app trims it or reads it as formatting, and a QR
code stores it at 5.5 bits a character instead of 8.
"""

import base64
import zlib

from bncore import limits
from bncore.errors import N_, Error, TooLarge
from bncore.toolkit.workspace import stored
from bncore.toolkit.workspace.scene import Scene
from bncore.toolkit.workspace.stored import Shared
from bncore.toolkit.workspace.topic import HOME

PARAMETER = "s"
_VERSION = "1"
_RAW = -15  # deflate with no header
# Deflate refers to this text instead of spelling it out. It is part of version 1: never edit it.
_COMMON = (
    b'"format":"bayes-workbench-network","version":1,"name":"","nodes":[{"name":"",'
    b'"states":["true","false"],"parents":["],"table":[[0.,0.],[0.]],"position":['
    b'"language":"zh","positions":[["concealed":true,"exact":true,"explain":true,'
    b'"independence":{"joint":{"bayes":{"robot":{"practice":{"method":"enumeration","order":["'
    b'{"format":"bayes-workbench-scene","version":1,"page":"inference",'
    b'"network":{"example":"burglary"},"example":"burglary",'
    b'"evidence":{"JohnCalls":"true","MaryCalls":"true"},"query":["Burglary"],'
    b'"selected":"Alarm","inference":{"step":'
)


def _checksum(packed: bytes) -> bytes:
    return zlib.crc32(packed).to_bytes(4, "big")


def token(shared: Shared) -> str | None:
    """None if the scene is too large for any link."""
    network = shared.parts.get("network")
    if network is not None and 4 * network.cells > limits.LINK_BYTES:  # "0.0," is the least
        return None
    if len(text := stored.write(shared)) > limits.LINK_BYTES:
        return None
    packer = zlib.compressobj(wbits=_RAW, zdict=_COMMON)
    packed = packer.compress(text) + packer.flush()
    return _VERSION + base64.b32encode(packed + _checksum(packed)).decode().rstrip("=")


def address(base: str, shared: Shared) -> str | None:
    """The link on the app at `base`, or None if it would be too long."""
    if (made := token(shared)) is None:
        return None
    path = "" if shared.page == HOME else shared.page
    link = f"{base.rstrip('/')}/{path}?{PARAMETER}={made}"
    return link if len(link) <= limits.LINK_CHARACTERS else None


def read(text: str, blank: Scene) -> Shared:
    if len(text) > limits.LINK_CHARACTERS:
        raise _too_large()
    # Mail folds long lines, and a link often takes in the full stop after it.
    text = "".join(text.split()).rstrip(".,;:!?)]>'\"。，；！？）")
    if not text.startswith(_VERSION):
        if len(text) > 1 and text[0] in "23456789":
            raise Error(N_("This link was made by a newer copy of the app. Open it in that copy."))
        raise _broken()
    try:
        body = base64.b32decode(text[1:] + "=" * (-len(text[1:]) % 8), casefold=True)
        if _checksum(body[:-4]) != body[-4:]:
            raise _broken()
        unpacker = zlib.decompressobj(_RAW, zdict=_COMMON)
        scene = unpacker.decompress(body[:-4], limits.LINK_BYTES + 1)
    except (ValueError, zlib.error):
        raise _broken() from None
    if len(scene) > limits.LINK_BYTES:
        raise _too_large()
    if not unpacker.eof or unpacker.unused_data:
        raise _broken()
    return stored.read(scene, blank)


def _broken() -> Error:
    return Error(
        N_("This link was cut off or altered, so it was not opened. Copy the whole link again.")
    )


def _too_large() -> Error:
    return TooLarge(N_("This link holds more than a link may. Ask for the scene as a file."))
