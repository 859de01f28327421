"""Reading an uploaded network. A worker runs this, so it needs no Streamlit."""

import re
from pathlib import PurePath

from bncore.formats import files
from bncore.formats.draft import Opened
from bncore.formats.text import decoded, unpacked
from bncore.model import edits


def read(name: str, content: list[bytes], encoding: str | None) -> Opened:
    """The bytes are taken out of their list, so that they are freed as soon as they are text.

    A network with no title takes the file's name, so that downloads are named after it.
    """
    network, notes = files.read_decoded(*decoded(unpacked(content.pop()), encoding))
    if not network.name:
        network = edits.set_title(network, PurePath(re.sub(r"(?i)\.gz$", "", name)).stem)
    return Opened(network, notes)
