"""The page's Help."""

from bncore.toolkit.documents.document import Block, Inline, Mark, Sentence, Table
from bncore.toolkit.documents.i18n import _


def blocks() -> list[Block]:
    legend: list[list[Inline]] = [
        [Mark("0.108", "active"), _("A cell that is added up for the answer")],
        [
            Mark("0.016", "observed"),
            _("A cell that meets the condition only, and counts towards α"),
        ],
        ["α", _("1 divided by the probability of the condition")],
    ]
    questions: list[list[Inline]] = [
        ["cavity, +cavity, Cavity = T", _("It is true")],
        ["not cavity, ¬cavity, -cavity", _("It is false")],
        ["Cavity", _("Each of its states in turn")],
        ["cavity or catch | toothache", _("What follows the bar is given")],
    ]
    return [
        Sentence(_("Each cell is the probability of one combination of states, from 0 to 1.")),
        Table(["", _("Meaning")], legend),
        Table([_("Question"), _("Meaning")], questions),
        Sentence(
            _(
                "Type in the cells or paste a block. Enter and the up and down arrows change row, "
                "Tab changes column, and Esc drops what you were typing. To use counts, type them "
                "and press “Normalise”."
            )
        ),
    ]
