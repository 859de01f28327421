"""The selected node's table."""

from bncore import limits
from bncore.model import edits
from bncore.model.network import Node
from bncore.toolkit.widgets import inputs, outputs, state
from bncore.toolkit.widgets.panel import Cells, panel
from bncore.topics.network import drafts
from bncore.topics.network.drafts import Draft
from bncore.topics.network.pasting import placed
from bncore.topics.network.screen.drafts import draft_of, forget, keep
from bncore.topics.network.views import table


def table_editor(node: Node) -> None:
    visit, network = state.visit(), state.scene().network
    size = max(1, limits.EDITOR_CELLS // (len(node.states) + len(node.parents)))
    rows = inputs.pager(f"table-page-{network.names.index(node.name)}", len(node.table), size)
    if visit.presenting:
        outputs.show(table.probability_table(network, node, rows, Draft(), editable=False))
        return
    layout = _layout(node)

    def current() -> Node | None:
        """The node as it is when an event arrives, if its rows and columns still mean the same."""
        now = state.scene().network
        return now[node.name] if node.name in now and _layout(now[node.name]) == layout else None

    def on_edit(cells: Cells) -> None:
        if now := current():
            cells = dict(placed(state.scene().network, now, cells))
            _apply(now, *drafts.type_in(now, draft_of(now), cells))

    def on_pick(value: str) -> None:
        if now := current():
            verb, which = value.split()
            draft = draft_of(now)
            chosen = [row for row in draft.rows if which in ("all", str(row))]
            done = drafts.normalised(now, draft, chosen) if verb == "normalise" else {}
            _apply(now, done, drafts.without(draft, chosen if verb == "discard" else list(done)))

    draft = draft_of(node)
    panel(
        "table",
        table.probability_table(network, node, rows, draft),
        *table.draft_notes(node, draft),
        on_edit=on_edit,
        on_pick=on_pick,
        subject=(layout, rows),
    )


def _layout(node: Node) -> object:
    network = state.scene().network
    return node.variable, tuple(network[name].variable for name in node.parents)


def _apply(node: Node, rows: dict[int, list[float]], draft: Draft) -> None:
    forget(node)
    if rows:
        state.update(network=edits.set_rows(state.scene().network, node.name, rows))
    keep(node.name, draft)
