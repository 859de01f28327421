"""BIF, as JavaBayes, bnlearn, pgmpy and aGrUM write it."""

import re
from itertools import product
from urllib.parse import unquote

from bncore.errors import N_, Error
from bncore.formats import bif_table, names, properties, tokens
from bncore.formats.bif_table import entries, labels, property_text, unquoted
from bncore.formats.draft import Draft, Opened
from bncore.formats.refusals import refuse_unsupported
from bncore.formats.tokens import C_COMMENT, PLAIN_STRING, Scanner, at, expected
from bncore.model.checks import check_size
from bncore.model.network import Network

_BLOCK = re.compile(r"(?i)(network|variable|probability)\b|[;}]")
# Most variables are no more than this, and one match reads them.
_PLAIN_VARIABLE = re.compile(
    r'variable (\w++) \{\s*+type discrete ?\[ ?(\d{1,9}) ?\] \{([^"/{}]*+)\};\s*+\}'
)
_TYPE = re.compile(r"\s*+(\w*+)\s*+(?:\[\s*+(\d{1,9})\s*+\])?\s*+")
_WORD = re.compile(r"[^\W\d]\w*")
_NETWORK_ENTRY = re.compile(r"(?i)(property)(?![a-z])|;[\s;]*+")
_NETWORK_END = re.compile(r"(?i)\}|(?=(?:variable|probability)\b)")
_KEYWORDS = re.compile(r"(?i)network|variable|probability|property|type|discrete|default|table")


def read(text: str) -> Opened:
    scanner, draft = Scanner(text, C_COMMENT, PLAIN_STRING), Draft()
    tables, count, still_open = [], 0, False
    while scanner.more():
        line, count = scanner.line, count + 1
        tokens.check_items(line, count)
        if plain := scanner.take(_PLAIN_VARIABLE):
            draft.declare(line, plain[1], _states(line, plain[1], plain[3], int(plain[2])))
            continue
        if not (block := scanner.take(_BLOCK)):
            raise scanner.unexpected("network, variable, probability")
        if block[0] == "}" and not still_open:
            raise expected(line, "network, variable, probability", "}")
        if not block[1]:
            still_open = still_open and block[0] != "}"
            continue
        head, sign = scanner.until("{;}")
        if sign != "{":
            raise expected(line, "{", sign)
        if block[1].lower() == "network":
            draft.name = "" if unquoted(head) == "unknown" else unquote(unquoted(head))
            still_open = _network(scanner, draft)
        elif block[1].lower() == "variable":
            _variable(scanner, draft, line, unquoted(head))
        else:  # read last, since a table may come before its variables
            tables.append((line, head, scanner.skip("}")[0], scanner.line))
            check_size(len(tables), 0)
    for line, head, body, body_line in tables:
        bif_table.define(draft, line, _scope(draft, line, head), scanner.piece(body), body_line)
    return draft.finish()


def _network(scanner: Scanner, draft: Draft) -> bool:
    """Whether the block is still open: some programs put the variables and tables inside it."""
    said: list[str] = []
    while not (ending := scanner.take(_NETWORK_END)):
        if not (word := scanner.take(_NETWORK_ENTRY)):
            raise scanner.unexpected("}")
        if word[1]:
            said.append(property_text(scanner, "property"))
            tokens.check_items(scanner.line, len(said))
    properties.describe(draft, said)
    return not ending[0]


def _variable(scanner: Scanner, draft: Draft, line: int, name: str) -> None:
    states: list[str] = []
    said: list[str] = []
    for word in entries(scanner):
        if word != "type" or states:
            said.append(property_text(scanner, word))
            tokens.check_items(scanner.line, len(said))
            continue
        head, sign = scanner.until("{;}")
        kind = _TYPE.fullmatch(head)
        if kind and kind[1].lower() == "continuous":
            refuse_unsupported([(line, "continuous", name)])
        if not kind or kind[1].lower() != "discrete" or sign != "{":
            raise expected(scanner.line, "discrete [ … ] {", head + sign)
        states = _states(line, name, scanner.until("}")[0], int(kind[2]) if kind[2] else None)
    properties.declare(draft, line, name, states, said)


def _states(line: int, name: str, text: str, count: int | None) -> list[str]:
    states = labels(line, text, count)
    if count not in (None, len(states)):
        template = N_("“{name}” declares {count:,} states and lists {found:,}. Correct one.")
        raise at(line, Error(template, name=name, count=count, found=len(states)))
    return states


def _scope(draft: Draft, line: int, head: str) -> list[str]:
    """The child and then its parents."""
    inner = head.strip().removeprefix("(").removesuffix(")")
    for pattern in (bif_table.COMMAS, bif_table.SPACED):
        scope = [unquoted(name) for name in tokens.words(line, inner, pattern)]
        if all(name in draft for name in scope):
            break
    if not scope:
        raise expected(line, "( … )", head)
    return scope


def _heading(text: str) -> str:
    """pgmpy takes these words for the start of a block, even inside a string."""
    encoded = properties.encoded(text)
    return encoded.replace("variable", "%76ariable").replace("probability", "%70robability")


def _name(name: str) -> str:
    """Only JavaBayes reads quoted names, and bnlearn only letters, digits and underscores."""
    name = name if _WORD.fullmatch(name) else names.word(name)
    return name if _WORD.fullmatch(name) and not _KEYWORDS.fullmatch(name) else f"x{name}"


def _state(name: str) -> str:
    return name if re.fullmatch(r"(0|[1-9][0-9]{0,8})(_\w*)?", name) else _name(name)


def write(network: Network) -> names.Written:
    network, kept, notes = names.changed(network, _name, _state)
    lines = [f'network "{_heading(network.name) or "unknown"}" {{']
    if network.description:
        lines.append(f'  property description = "{_heading(network.description)}";')
    lines.append("}")
    for node in network:
        lines.append(f"variable {node.name} {{")
        lines.append(f"  type discrete [ {len(node.states)} ] {{ {', '.join(node.states)} }};")
        said = properties.of_node(node, kept[node.name], '"')
        lines += [*(f"  property {text};" for text in said), "}"]
    for node in network:
        given = f" | {', '.join(node.parents)}" if node.parents else ""
        lines.append(f"probability ( {node.name}{given} ) {{")
        combinations = product(*(network[parent].states for parent in node.parents))
        for states, row in zip(combinations, node.table.tolist(), strict=True):
            start = f"({', '.join(states)})" if states else "table"
            lines.append(f"  {start} {', '.join(map(repr, row))};")
        lines.append("}")
    return names.Written("\n".join(lines) + "\n", notes)
