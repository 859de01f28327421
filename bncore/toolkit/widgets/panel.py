"""Tables and formulas that can be clicked and typed in."""

import hashlib
import re
from collections.abc import Callable

from bncore.toolkit.documents import html
from bncore.toolkit.documents.document import Block
from bncore.toolkit.widgets import components

Cells = dict[tuple[int, int], str]  # (row, column) → text


def cells_from(row: int, column: int, text: str) -> Cells:
    """What was typed in one field, or a spreadsheet's block pasted with its corner there.

    >>> cells_from(1, 0, "0,9\\t0,1\\r\\n0,2\\t0,8\\r\\n")
    {(1, 0): '0,9', (1, 1): '0,1', (2, 0): '0,2', (2, 1): '0,8'}
    """
    return {
        (row + down, column + across): cell.strip()
        for down, line in enumerate(re.split(r"\r\n?|\n", text.rstrip("\r\n")))
        for across, cell in enumerate(line.split("\t"))
    }


def panel(
    key: str,
    *content: Block | str,
    on_pick: Callable[[str], None] | None = None,
    on_edit: Callable[[Cells], None] | None = None,
    subject: object = "",
) -> None:
    """Show blocks, or markup from views/, and report each Pick and each edited Field.

    A pasted block may reach past the last field. `subject` names what is shown, such as the node
    whose table it is, so that a late event cannot land on the next thing shown.
    """

    def handle(event: components.Event) -> None:
        if "pick" in event and on_pick:
            on_pick(event["pick"])
        elif "text" in event and on_edit:
            on_edit(cells_from(event["row"], event["column"], event["text"]))

    markup = "".join(part if isinstance(part, str) else html.render(part) for part in content)
    suffix = hashlib.sha256(ascii(subject).encode()).hexdigest()[:8]
    data = {"markup": f'<div class="bn">{markup}</div>'}
    components.mount("panel.js", f"{key}-{suffix}", data, handle)
