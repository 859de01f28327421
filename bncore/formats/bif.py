"""BIF, as JavaBayes, bnlearn, pgmpy and aGrUM write it."""

import re
from array import array
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import product
from operator import eq
from urllib.parse import unquote

import numpy as np

from bncore.errors import N_, Error
from bncore.formats import names, properties, tokens
from bncore.formats.draft import Draft, Opened
from bncore.formats.refusals import check_count, refuse_unsupported
from bncore.formats.rows import Table
from bncore.formats.tokens import C_COMMENT, PLAIN_STRING, Scanner, at, expected, numbers, words
from bncore.model.checks import check_size
from bncore.model.network import Network

_BLOCK = re.compile(r"(?i)(network|variable|probability)\b|[;}]")
# Most blocks are no more than this, and one match reads them.
_PLAIN = re.compile(
    r'variable (\w++) \{\s*+type discrete ?\[ ?(\d{1,9}) ?\] \{([^"/{}]*+)\};\s*+\}'
    r'|probability (?P<head>[^"/{;}\n]*+)\{(?P<body>[^"/}]*+)\}'
)
_TYPE = re.compile(r"\s*+(\w*+)\s*+(?:\[\s*+(\d{1,9})\s*+\])?\s*+")
_WORD = re.compile(r"[^\W\d]\w*")
_NETWORK_ENTRY = re.compile(r"(?i)(property)(?![a-z])|;[\s;]*+")
_NETWORK_END = re.compile(r"(?i)\}|(?=(?:variable|probability)\b)")
_KEYWORDS = re.compile(r"(?i)network|variable|probability|property|type|discrete|default|table")

_SPACED = r'[^\s,|"]++|"[^"]*+"'
_COMMAS = r'[^\s,|"][^,|"]*+|"[^"]*+"'
_ENTRY = re.compile(r"(?i)(?:table|default|type|property)(?![a-z])|[(}]|;[\s;]*+")
_PROPERTY = re.compile(r'(?:[^;"]++|"[^"\n]*+"|")*+;')  # a URL in it starts no comment
_AT_ONCE = 2**17  # characters; as separate words they take ten times the memory
Offsets = Sequence[dict[str, int]]  # for each parent, what each state adds to a row's index
Lined = tuple[Table, Sequence[int]]  # a table, and each row's line


def read(text: str) -> Opened:
    scanner, draft = Scanner(text, C_COMMENT, PLAIN_STRING), Draft()
    tables, count, still_open = [], 0, False
    while scanner.more():
        line, count = scanner.line, count + 1
        tokens.check_items(line, count)
        if plain := scanner.take(_PLAIN):
            if name := plain[1]:
                draft.declare(line, name, _states(line, name, plain[3], int(plain[2])))
            else:
                tables.append((line, plain["head"], slice(*plain.span("body")), line))
                check_size(len(tables), 0)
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
        _table(draft, line, _scope(draft, line, head), partial(scanner.piece, body), body_line)
    return draft.finish()


def _network(scanner: Scanner, draft: Draft) -> bool:
    """Whether the block is still open: some programs put the variables and tables inside it."""
    said: list[str] = []
    while not (ending := scanner.take(_NETWORK_END)):
        if not (word := scanner.take(_NETWORK_ENTRY)):
            raise scanner.unexpected("}")
        if word[1]:
            said.append(_property_text(scanner, "property"))
            tokens.check_items(scanner.line, len(said))
    properties.describe(draft, said)
    return not ending[0]


def _variable(scanner: Scanner, draft: Draft, line: int, name: str) -> None:
    states: list[str] = []
    said: list[str] = []
    for word in _entries(scanner):
        if word != "type" or states:
            said.append(_property_text(scanner, word))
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
    for pattern in (_COMMAS, _SPACED):
        scope = list(map(unquoted, words(line, inner, pattern)))
        if all(map(draft.__contains__, scope)):
            break
    if not scope:
        raise expected(line, "( … )", head)
    return scope


def _entries(scanner: Scanner) -> Iterator[str]:
    """The word or sign that starts each entry of a block."""
    while entry := scanner.take(_ENTRY):
        if entry[0] == "}":
            return
        if entry[0][0] != ";":
            yield entry[0].lower()
    raise scanner.unexpected("}")


def _property_text(scanner: Scanner, word: str) -> str:
    if word != "property":
        raise expected(scanner.line, "property", word)
    if not (found := scanner.take(_PROPERTY)):
        raise expected(scanner.line, ";", "")
    return found[0][:-1]


def unquoted(text: str) -> str:
    return text.strip().strip('"').strip()


def labels(line: int, text: str, count: int | None) -> list[str]:
    """A list of names. Blanks separate them, unless only commas give the right count."""
    found = words(line, text, _SPACED)
    if len(found) != count and (count == 1 or "," in text):
        found = words(line, text, _COMMAS)
    elif '"' not in text:
        return found
    return [unquoted(name) for name in found]


def _table(
    draft: Draft, line: int, scope: Sequence[str], body: Callable[[], str], body_line: int
) -> None:
    """The inside of a `probability` block: labelled rows, a whole table, or a default."""
    name, *parents = scope
    shape = draft.shape(line, name, parents)

    def row_by_row() -> Lined:
        scanner = Scanner(body() + "}", C_COMMENT, PLAIN_STRING, body_line)
        return _row_by_row(scanner, draft, line, scope, shape)

    try:
        table = _at_once(body(), list(map(draft.states, parents)), *shape)
    except ValueError:  # another layout, or a fault whose line is needed
        table = row_by_row()[0]
    draft.define_shaped(line, name, parents, table, lambda row: row_by_row()[1][row])


def _at_once(body: str, parents: Sequence[Sequence[str]], rows: int, width: int) -> Table:
    """The layout that programs write, read many rows at a time: every row as `(a, b) 0.1, 0.9;`,
    with either the first or the last parent fastest. `parents` has the states of each.
    """
    body = body if parents else body.replace("table", "()", 1)
    table, step, start, done = np.empty(rows * width), len(parents) + width + 3, 0, 0
    while start < len(body):
        end = body.find(";", start + _AT_ONCE) + 1 or len(body)
        if end - start > 2 * _AT_ONCE:  # no row is so long
            raise ValueError
        text = body[start:end].replace(",", " ").replace("(", "( ").replace(")", " ) ")
        found = text.replace(";", " ; ").split()
        if not start:
            turned = len(parents) > 1 and found[1:2] != found[step + 1 : step + 2]
            wanted = product(";", "(", *(parents[::-1] if turned else parents), ")")
        ragged, headings = len(found) % step, _headings(found, step, width, turned)
        # float() reads 0_1 as 1.
        if ragged or not all(map(eq, headings, wanted)) or "_" in "".join(found):
            raise ValueError
        table[done : done + len(found)] = found
        start, done = end, done + len(found)
    if done != table.size:
        raise ValueError
    if turned:
        axes = [*range(len(parents) - 1, -1, -1), -1]
        table = table.reshape(*map(len, parents[::-1]), width).transpose(axes)
    return table.reshape(rows, width)


def _headings(found: list[str], step: int, width: int, turned: bool) -> Iterator[tuple[str, ...]]:
    """Take all but the numbers out of rows of `step` words. The slowest parent is given first."""
    columns = [found[step - 1 :: step]]
    del found[step - 1 :: step]
    for left in range(step - 1, width, -1):
        columns.append(found[::left])
        del found[::left]
    if turned:
        columns[2:-1] = columns[-2:1:-1]
    return zip(*columns, strict=False)


def _row_by_row(
    scanner: Scanner, draft: Draft, line: int, scope: Sequence[str], shape: tuple[int, int]
) -> Lined:
    (name, *parents), (rows, width) = scope, shape
    offsets, stride = list[dict[str, int]](), rows
    for known in map(draft.states, parents):
        stride //= len(known)
        offsets.append({state: index * stride for index, state in enumerate(known)})
    table, row_lines, filled = np.empty(shape), array("i", [0]) * rows, 0
    indices, values = array("i"), array("d")
    for word in _entries(scanner):
        if word == "property":
            _property_text(scanner, word)
            continue
        text, sign = scanner.until(";}")
        here = scanner.line
        if word == "(":
            states, _, text = text.rpartition(")")
            row = _row(draft, here, scope, offsets, states)
            if row_lines[row]:
                template = N_("“{name}” has the row ({row}) twice. Remove one.")
                raise at(here, Error(template, name=name, row=draft.row_label(parents, row)))
            given, row_lines[row] = numbers(here, name, text), here
            check_count(here, name, len(given), width)
            indices.append(row)
            values += given
        elif filled or word == "type":
            raise expected(here, "}", word)
        else:
            given, filled = numbers(here, name, text), here
            check_count(here, name, len(given), width * (rows if word == "table" else 1))
            table[:] = np.reshape(given, (width, -1)).T
        if sign == "}":
            break
    if len(indices) < rows and not filled:
        template = N_("“{name}” has no numbers for the row ({row}). Add them.")
        missing = draft.row_label(parents, row_lines.index(0)) or name
        raise at(line, Error(template, name=name, row=missing))
    table[np.asarray(indices)] = np.asarray(values).reshape(-1, width)
    return table, array("i", (n or filled for n in row_lines))


def _row(draft: Draft, line: int, scope: Sequence[str], offsets: Offsets, text: str) -> int:
    (name, *parents), states = scope, labels(line, text, len(offsets))
    if len(states) != len(parents):
        template = N_(
            "The row ({row}) of “{name}” must name one state for each of its {count} parents. "
            "Check the row, and the “;” that ends it."
        )
        raise at(line, Error(template, row=tokens.excerpt(text), name=name, count=len(parents)))
    row = 0
    for parent, known, state in zip(parents, offsets, states, strict=True):
        if state not in known:
            raise at(line, draft.unknown_state(name, parent, state))
        row += known[state]
    return row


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
