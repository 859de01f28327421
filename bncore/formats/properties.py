"""The `key = value` properties of BIF and XMLBIF, which hold all that is not a probability."""

import re
from collections.abc import Iterable, Mapping, Sequence
from urllib.parse import quote, unquote

from bncore.formats import extras
from bncore.formats.draft import Draft
from bncore.formats.tokens import coordinates
from bncore.model.node import Kind, Node

_KEYS = {"position", "label", "description", "detailed", "short", "observed", *extras.KEYS}
_PAIR = re.compile(r"\s*(\w*)\s*[=:]?(.*)", re.DOTALL)
# What would end a property early or start a comment, in this reader or in another.
_UNSAFE = re.compile(r'[%";={}\\/<>&\x00-\x1f\x7f-\x9f\ufffe\uffff]|^\s|\s$')


def parse(texts: Iterable[str]) -> dict[str, str]:
    pairs = (_PAIR.match(text.strip().strip('"')) for text in texts)
    known = (pair for pair in pairs if pair and pair[1].lower() in _KEYS)
    return {pair[1].lower(): pair[2].strip().strip('"') for pair in known}


def describe(draft: Draft, texts: Iterable[str]) -> None:
    found = parse(texts)
    # The last two are AIspace's.
    said = found.get("description") or found.get("detailed") or found.get("short", "")
    draft.description = unquote(said)


def declare(
    draft: Draft,
    line: int,
    name: str,
    states: Sequence[str],
    texts: Iterable[str],
    kind: Kind = "chance",
) -> None:
    found = parse(texts)
    if "observed" in found:
        draft.observed.append(name)
    draft.declare(
        line,
        name,
        states,
        position=coordinates(found.get("position", "")),
        label=unquote(found.get("label", "")),
        description=unquote(found.get("description", "")),
        kind=kind,
        kept=found,
    )


def encoded(text: str) -> str:
    return _UNSAFE.sub(lambda found: quote(found[0], safe=""), text)


def of_node(node: Node, kept: Mapping[str, str], quote_mark: str = "") -> list[str]:
    found = {
        "label": encoded(node.label),
        "description": encoded(node.description),
        **kept,
    }
    texts = [f"{key} = {quote_mark}{value}{quote_mark}" for key, value in found.items() if value]
    if not node.position:
        return texts
    x, y = map(round, node.position)  # SamIam and Weka read only whole numbers
    return [f"position = ({x}, {y})", *texts]
