"""Reading GeNIe XDSL."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from bncore import limits
from bncore.errors import Error
from bncore.formats import genie, native, tokens
from bncore.formats.draft import Draft, Opened
from bncore.formats.markup import Element
from bncore.formats.refusals import refuse_unsupported
from bncore.model.node import Kind
from bncore.model.rules import Rule

_KINDS: dict[str, Kind] = {
    **dict.fromkeys(["cpt", "deterministic", "noisymax"], "chance"),
    "decision": "decision",
    "utility": "utility",
}
STAND_IN = "stand_in_position"  # marks a box that was placed only because GeNIe needs a place
RULE = "rule"  # a deterministic node's rule, as in our JSON


def read(root: Element) -> Opened:
    draft, view = Draft(), root.one("extensions").one("genie")
    draft.name = view.attributes.get("name", _id(root))
    draft.description = tokens.unescaped(view.one("comment").text)
    refuse_unsupported(list(_unsupported(root)))
    looks = {_id(element): element for element in view.descendants() if element.tag == "node"}
    nodes = [node for node in root.one("nodes").children if node.tag != "mau"]
    for node in nodes:
        look, said = looks.get(_id(node), node), _properties(node)
        corners = look.one("position").text
        box = [] if corners == said.get(STAND_IN) else tokens.coordinates(corners)
        draft.declare(
            node.line,
            _id(node),
            [_id(state) for state in node.all("state")],
            position=((box[0] + box[2]) / 2, (box[1] + box[3]) / 2) if len(box) == 4 else (),
            label=tokens.unescaped(look.one("name").text),
            description=tokens.unescaped("\n".join(c.text for c in look.all("comment"))),
            kind=_KINDS[node.tag],
            kept=said,
        )
    for node in nodes:
        _table(draft, node)
    genie.apply_sums(draft, {_id(node): _sum(node) for node in root.one("nodes").all("mau")})
    if "agrum" in view.attributes.get("app", "").lower():
        draft.doubt_order()
    return draft.finish()


def _id(element: Element) -> str:
    return element.attributes.get("id", "").strip()


def _properties(node: Element) -> dict[str, str]:
    return {_id(element): element.text for element in node.all("property")}


def _parents(node: Element) -> list[str]:
    return tokens.words(node.line, node.one("parents").text)


def _numbers(node: Element, tag: str) -> Sequence[float]:
    return tokens.numbers(node.one(tag).line, _id(node), node.one(tag).text)


def _unsupported(root: Element) -> Iterator[tuple[int, str, str]]:
    for node in root.one("nodes").children:
        if node.tag not in (*_KINDS, "mau"):
            yield node.line, "continuous" if node.tag == "equation" else node.tag, _id(node)
    for node in root.one("dynamic").children:
        yield node.line, "temporal", _id(node)


def _table(draft: Draft, node: Element) -> None:
    name, parents = _id(node), _parents(node)
    if node.tag == "decision":
        draft.define_blank(node.line, name, parents)
    elif node.tag == "deterministic":
        given = node.one("resultingstates")
        outcomes = tokens.words(given.line, given.text, most=limits.TABLE_CELLS)
        draft.define_certain(given.line, name, parents, outcomes, _rule(draft, node))
    elif node.tag == "noisymax":
        strengths = tokens.whole_numbers(node.line, node.one("strengths").text)
        line, values = node.one("parameters").line, _numbers(node, "parameters")
        genie.define_noisy(draft, line, name, parents, strengths, values)
    else:
        tag = "utilities" if node.tag == "utility" else "probabilities"
        draft.define(node.one(tag).line, name, parents, _numbers(node, tag))


def _rule(draft: Draft, node: Element) -> Rule | None:
    """The rule as it was written here. The node lets it go if the table was changed since."""
    name, parents = _id(node), _parents(node)
    width = draft.shape(node.line, name, parents)[1]
    if text := _properties(node).get(RULE):
        with suppress(Error):
            sizes = [len(draft.states(parent)) for parent in parents]
            return native.read_rule(text, sizes, width).checked(name)
    return None


def _sum(node: Element) -> genie.Sum:
    inside = [part for part in node.descendants() if part.tag not in ("parents", "property")]
    if written := [
        part.text.strip() for part in inside if part.tag != "weights" and part.text.strip()
    ]:
        return genie.expression(node.line, _id(node), _parents(node), "; ".join(written))
    return genie.weighted(node.line, _id(node), _parents(node), _numbers(node, "weights"))
