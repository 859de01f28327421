"""The symbols of the textbooks: π, a, b, α, β, γ, δ and ψ."""

from bncore.errors import N_
from bncore.toolkit.documents.document import Inline, Mark, Sub
from bncore.topics.hmm.model import Model, TableName
from bncore.topics.hmm.passes import Pass, Passes

LETTERS: dict[Pass, str] = {"forward": "α", "backward": "β", "smoothed": "γ", "viterbi": "δ"}
TITLES: dict[Pass, str] = {
    "forward": N_("Forward"),
    "backward": N_("Backward"),
    "smoothed": N_("Smoothed"),
    "viterbi": N_("Viterbi"),
}


def letter(kind: Pass, *, scaled: bool) -> str:
    """A prime marks a scaled value."""
    return LETTERS[kind] + "′" * (scaled and kind != "smoothed")


def term(symbol: str, step: int | str, state: str) -> Inline:
    return Sub(symbol, str(step)), f"({state})"


def at(passes: Passes, symbol: str, time: int, state: int) -> Inline:
    return term(symbol, time + passes.model.first, passes.model.states[state])


def entry(model: Model, table: TableName, row: int, column: int) -> Inline:
    name = model.columns(table)[column]
    if table == "start":
        return f"π({name})"
    source = model.states[row]
    return f"a({source} → {name})" if table == "transition" else f"b({name} | {source})"


def seen(passes: Passes, time: int) -> Inline:
    code = passes.codes[time]
    return Mark("–", "muted") if code is None else Mark(passes.model.symbols[code], "observed")
