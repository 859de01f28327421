"""The last stage: one case worked out, and all the cases with their predictions."""

from collections.abc import Mapping
from functools import partial
from pathlib import PurePath

import streamlit as st

from bncore import query
from bncore.errors import Error
from bncore.model.network import Network
from bncore.toolkit.documents import escape
from bncore.toolkit.documents.document import Mark, Sentence
from bncore.toolkit.documents.i18n import _, say
from bncore.toolkit.widgets import answers, inputs, jobs, outputs, state
from bncore.toolkit.widgets.panel import panel
from bncore.topics.data import files, study
from bncore.topics.data.screen import current, downloads, sources
from bncore.topics.data.state import FILE
from bncore.topics.data.study import Result, Source, Study
from bncore.topics.data.topic import DATA
from bncore.topics.data.views import cases, prediction
from bncore.topics.data.views.words import aside, short

_PAGE_ROWS, _PAGE_NODES = 10, 30
_LIGHT_CELLS = 20_000  # in the tables


def case(opened: Study, network: Network) -> dict[str, str]:
    """The case to work out: the one that was chosen, or else the first row."""
    chosen = opened.plan.case
    if chosen is None:
        key, heavy = ("first", opened.learning_key), not current.is_small(opened.source)
        chosen = current.run(key, study.first_case, opened, network, heavy=heavy)
    return {
        node.name: chosen[node.name]
        for node in network
        if node.name != opened.target and chosen.get(node.name) in node.states
    }


def posterior(opened: Study, network: Network, shown: Mapping[str, str]) -> dict[str, float]:
    key = "posterior", network.model_digest, opened.target, ascii(shown)
    heavy = network.cells > _LIGHT_CELLS or len(network) > _PAGE_NODES
    found: dict[str, float] = current.run(key, query, network, opened.target, shown, heavy=heavy)
    return found


def show(opened: Study, result: Result) -> None:
    left, right = st.columns(2, gap="medium")
    for column, draw in ((left, _one_case), (right, _all_cases)):
        with column:
            try:
                draw(opened, result)
            except Error as refusal:
                outputs.alert("warning", refusal)


def _one_case(opened: Study, result: Result) -> None:
    network, target = result.network, str(opened.target)
    shown, names = case(opened, network), [name for name in network.names if name != target]

    def pick(value: str) -> None:
        node, place = map(int, value.split(":"))
        name, chosen = network.names[node], network.nodes[node].states[place]
        now = dict(shown if (latest := current.plan().case) is None else latest)
        current.change_plan(case=now if now.pop(name, None) == chosen else now | {name: chosen})

    outputs.show(
        Sentence((Mark(_("One case"), "strong"), "  ", Mark(_("Click its states."), "muted")))
    )
    with st.container(key="data-case", gap="xsmall"):
        rows = inputs.pager("data-case", len(names), _PAGE_NODES)
        table = prediction.chooser(network, names[rows.start : rows.stop], shown)
        panel("data-case", table, on_pick=pick, subject=network.model_digest)
    found = posterior(opened, network, shown)
    answers.answer(prediction.answer(target, found))
    if not answers.hidden():
        with st.container(key="data-working"):
            exact = state.scene().exact
            outputs.show(*prediction.working(result.fitted, target, shown, found, exact))


def _score_other(name: str, found: Source) -> None:
    state.transient(current.Uploads).other = name, found


@answers.revealing
def _all_cases(opened: Study, result: Result) -> None:
    uploads, part = state.transient(current.Uploads), state.part(DATA)
    own_name = part.file.name if part.file and part.source == FILE else "cases"
    name, found = uploads.other or (own_name, opened.source)
    other, target = found if uploads.other else None, result.network[str(opened.target)]
    title = (
        _("All the cases in {name}").format(name=short(name, 40)) if other else _("All the cases")
    )
    outputs.show(Sentence(Mark(title, "strong")))
    top, body = (
        st.container(horizontal=True, gap="xsmall"),
        st.container(key="data-listing", gap="xsmall"),
    )
    buttons = top.empty()
    with top:
        _other_cases(other is not None)
    key = "scored", opened.learning_key, target.name, found.key, bool(other)
    heavy = current.is_heavy(opened) or not current.is_small(found)
    scored = current.run(
        key, study.scored, opened, result.network, other, jobs.progress, heavy=heavy
    )
    with buttons:
        make = partial(files.scored_csv, found.sheet, target, scored.posteriors)
        file = f"{PurePath(name).name.partition('.')[0]}-scored.csv"
        heavy = not current.is_small(found)
        downloads.button(_("Download with predictions"), file, make, heavy, type="primary")
    with body:
        rows = inputs.pager("data-scored", len(found.sheet), _PAGE_ROWS)
        notes = [aside(say(note)) for note in scored.notes]
        outputs.show(cases.scored(found.sheet, target, scored.posteriors, rows), *notes)


def _other_cases(showing: bool) -> None:
    uploads = state.transient(current.Uploads)
    if showing:
        back = state.action(setattr, uploads, "other", None)
        st.button(_("Back to the cases learned from"), on_click=back)
        return
    with st.popover(_("Predict new cases"), icon=":material/upload:"):
        label = _("A file with the same column names. The column to predict may be missing.")
        sources.uploader(escape.markdown(label), "data-other", _score_other)
