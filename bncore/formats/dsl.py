"""GeNIe's older DSL format, as GeNIe, SMILE and aGrUM write it."""

import re
from collections.abc import Iterator, Sequence

from bncore import limits
from bncore.formats import blocks, genie, tokens
from bncore.formats.blocks import Block
from bncore.formats.draft import Draft, Opened
from bncore.formats.refusals import only_network, refuse_unsupported
from bncore.model.node import Kind

# NET starts with `net {`. Here the network has a name, or settings that are blocks.
SIGNATURE = re.compile(r"(?i)net\s++\w++\s*+\{|net\s*+\{\s*+(?:node\s|header\s*+=\s*+\{)")
_KINDS: dict[str, Kind] = {
    "cpt": "chance",
    "truthtable": "chance",
    "noisy_max": "chance",
    "noisy_or": "chance",
    "list": "decision",
    "table": "utility",
}


def read(text: str) -> Opened:
    text = re.sub(
        r"\\ *+\n[ \t]*+", "\\\\\n", text
    )  # a string goes on after a backslash and a space
    draft, net = Draft(), only_network(blocks.parse(text, tokens.C_COMMENT).blocks)
    header = net.inner("header")
    draft.name = header.text("name") or ("" if net.name in ("net", "Unnamed") else net.name)
    draft.description = header.text("comment")
    found = list(_nodes(net))
    nodes = [node for node in found if _type(node) != "mau"]
    refuse_unsupported([(n.line, _type(n), n.name) for n in nodes if _type(n) not in _KINDS])
    for node in nodes:
        definition, place = node.inner("definition"), node.inner("screen").inner("position")
        draft.declare(
            node.line,
            node.name,
            definition.items("namestates") or definition.items("namechoices"),
            kind=_KINDS[_type(node)],
            position=tokens.coordinates(f"{place.raw('center_x')} {place.raw('center_y')}"),
            label=node.inner("header").text("name"),
            description=node.inner("header").text("comment"),
        )
    for node in nodes:
        _table(draft, node)
    sums = {
        node.name: genie.weighted(
            node.line, node.name, node.items("parents"), _numbers(node, "weights")
        )
        for node in found
        if _type(node) == "mau"
    }
    genie.apply_sums(draft, sums)
    return draft.finish()


def _nodes(block: Block) -> Iterator[Block]:
    """Those of submodels too. Observation costs list every node again, and are passed over."""
    for part in block.blocks:
        if part.kind == "node":
            yield part
        elif part.kind == "submodel":
            yield from _nodes(part)


def _type(node: Block) -> str:
    return node.text("type").lower() or "cpt"


def _numbers(node: Block, key: str) -> Sequence[float]:
    given = node.inner("definition").values.get(key)
    return tokens.numbers(given.line, node.name, given.text) if given else []


def _table(draft: Draft, node: Block) -> None:
    name, parents, definition = node.name, node.items("parents"), node.inner("definition")
    line, type_ = definition.line, _type(node)
    if type_ == "list":
        draft.define_blank(line, name, parents)
    elif type_ == "truthtable":
        given = definition.raw("resultingstates")
        outcomes = tokens.words(line, given, r'[^\s,()"]+', limits.TABLE_CELLS)
        draft.define_certain(line, name, parents, outcomes)
    elif type_ == "noisy_max":
        strengths = tokens.whole_numbers(line, definition.raw("strengths").strip("()"))
        genie.define_noisy(draft, line, name, parents, strengths, _numbers(node, "probabilities"))
    else:  # the old NOISY_OR lists its whole table
        key = "utilities" if type_ == "table" else "probabilities"
        draft.define(line, name, parents, _numbers(node, key))
