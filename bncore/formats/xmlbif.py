"""XMLBIF, as Weka, AIspace, SamIam and JavaBayes write it."""

from xml.etree import ElementTree

from bncore.formats import markup, names, properties, tokens
from bncore.formats.draft import Draft, Opened
from bncore.formats.markup import Element, add
from bncore.formats.refusals import only_network, refuse_unsupported
from bncore.model.network import Network
from bncore.model.node import Kind

_KINDS: dict[str, Kind] = {
    **dict.fromkeys(["", "nature", "chance", "discrete"], "chance"),
    "decision": "decision",
    "utility": "utility",
}


def read(root: Element) -> Opened:
    draft, network = Draft(), only_network(root.all("network") or [root])
    draft.name = network.one("name").text.strip()
    properties.describe(draft, network.texts("property"))
    variables = network.all("variable")
    refuse_unsupported([(v.line, _kind(v), _name(v)) for v in variables if _kind(v) not in _KINDS])
    for variable in variables:
        states, said = variable.texts("outcome", "value"), variable.texts("property")
        said += ["observed"] if any(variable.texts("obs")) else []
        properties.declare(
            draft, variable.line, _name(variable), states, said, _KINDS[_kind(variable)]
        )
    for definition in network.all("definition", "probability"):
        if rows := definition.all("entry", "default"):
            raise tokens.expected(rows[0].line, "<TABLE>", f"<{rows[0].tag.upper()}>")
        name, table = definition.one("for").text.strip(), definition.one("table")
        # Version 0.3 renamed this element and turned the table round.
        early = definition.tag == "probability" and root.attributes.get("version", "") < "0.3"
        values = tokens.numbers(table.line, name, table.text)
        draft.define(table.line, name, definition.texts("given"), values, child_first=early)
    return draft.finish()


def _name(variable: Element) -> str:
    return variable.one("name").text.strip()


def _kind(variable: Element) -> str:
    return (variable.one("type").text or variable.attributes.get("type", "")).strip().lower()


def write(network: Network) -> names.Written:
    network, kept, notes = names.changed(network, names.printable, names.printable)
    root = ElementTree.Element("BIF", VERSION="0.3")
    body = add(root, "NETWORK")
    add(body, "NAME", network.name)
    if network.description:
        add(body, "PROPERTY", f"description = {properties.encoded(network.description)}")
    for node in network:
        variable = add(body, "VARIABLE", TYPE="nature" if node.kind == "chance" else node.kind)
        add(variable, "NAME", node.name)
        for state in node.states:
            add(variable, "OUTCOME", state)
        for text in properties.of_node(node, kept[node.name]):
            add(variable, "PROPERTY", text)
    for node in network:
        definition = add(body, "DEFINITION")
        add(definition, "FOR", node.name)
        for parent in node.parents:
            add(definition, "GIVEN", parent)
        if node.kind != "decision":
            add(definition, "TABLE", " ".join(map(repr, node.table.ravel().tolist())))
    return names.Written(markup.document(root), notes)
