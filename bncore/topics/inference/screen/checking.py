"""“Check my answer” on this page."""

from functools import partial

import streamlit as st

from bncore.model.factor import row_of
from bncore.toolkit.documents.i18n import _
from bncore.toolkit.documents.notation import Notation
from bncore.toolkit.marking.query import Query, usual_state
from bncore.toolkit.widgets import check


def menu(notation: Notation, *, disabled: bool = False) -> None:
    question = notation.question
    network, targets = question.network, question.targets

    def contents() -> None:
        variables, cell = [network[name].variable for name in targets], {}
        with st.container(horizontal=True):
            for place, one in enumerate(variables):
                chosen = check.choice(
                    one.name, f"check-state-{place}", one, one.states, usual_state(one.states)
                )
                cell[one.name] = one.states[chosen]
        row = row_of(variables, cell)
        subject = network.model_digest, targets, ascii(question.evidence), row
        asked = notation.posterior(cell)
        check.form(
            asked,
            subject,
            partial(Query, network, targets, question.evidence, row),
            cells=network.cells,
            way_on=_(
                "Compare your working with the steps on this page. Or, under “Elimination”, turn "
                "on “Do it yourself” to have each factor checked."
            ),
        )

    check.menu(contents, disabled=disabled)
