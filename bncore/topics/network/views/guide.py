"""The page's Help."""

from bncore.toolkit.documents.document import Block, Inline, Sentence, Table
from bncore.toolkit.documents.i18n import _
from bncore.toolkit.drawing import legend
from bncore.toolkit.workspace.scene import Scene


def guide(scene: Scene) -> list[Block]:
    start = _(
        "Draw or type the arcs, fill in each node's table, then click a state to observe it. "
        "Tables hold probabilities from 0 to 1; the drawing shows beliefs in %."
    )
    tables: list[list[Inline]] = [
        [_("Type a number"), "0.25   25%   1/4   1-0.75   (3+1)/(8+3)"],
        [_("Finish a row"), _("Leave one cell empty: it takes what the others leave.")],
        [_("Type counts"), _("One in every cell of the row, then Normalise.")],
        [_("Move between cells"), _("Enter or ↓ goes down, Tab goes across, Esc takes back.")],
        [_("Paste from a spreadsheet"), _("Into any cell, with its headings if it has them.")],
        [_("Many parents"), _("Under the table, Other ways offers a noisy-OR or a rule.")],
    ]
    return [
        Sentence(start),
        *legend.signs(scene.network),
        Table([_("In a table"), _("How")], tables, labels=1),
        *legend.gestures(),
    ]
