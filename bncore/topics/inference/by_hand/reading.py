"""Samples as sheets write them: `+c, -s`, `Rain = true`, or `T F` in columns."""

import csv
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from bncore import limits
from bncore.errors import N_, Error, TooLarge, some
from bncore.model.network import Network, Node
from bncore.model.numbers import plain
from bncore.model.truth import FALSE, TRUE, true_state
from bncore.toolkit.documents.symbols import symbols

Sample = dict[str, str]
_LABEL = re.compile(r"^(?:[^\W\d]+ ?)?\d+ ?[.:)]\s+")  # "3." or "Sample 3:"
_BRACKETED = re.compile(r"[(\[{<⟨](.*)[)\]}>⟩][,.]?")
_BETWEEN_BRACKETS = re.compile(r"[)\]}>⟩][\s,]*[(\[{<⟨]")
_NOT = "-¬~!"


def _cells(line: str) -> list[str]:
    line = re.sub(r"\s*=\s*", "=", line).replace("、", ",")
    mark = next((mark for mark in ",\t;" if mark in line), " ")
    cells = next(csv.reader([line], delimiter=mark, skipinitialspace=True), [])
    while cells and not cells[-1].strip():
        cells.pop()
    return [cell.strip() for cell in cells]  # a gap stays, or later states would change columns


def _lines(text: str) -> Iterator[list[str]]:
    """The cells of each sample. A semicolon parts samples, unless it is what parts the cells."""
    for line in map(plain, text.replace("\ufeff", "").splitlines()):
        several = '"' not in line and re.search(r"[,\t]|[^\s;=] +[^\s;=]", line)
        for part in line.split(";") if several else [line]:
            body = _LABEL.sub("", part.strip())
            inside = _BRACKETED.fullmatch(body)
            pieces = _BETWEEN_BRACKETS.split(inside[1]) if inside else [body]
            yield from filter(None, map(_cells, pieces))


def _one(word: str, names: Iterable[str]) -> str | None:
    """The name that the word spells. Case and spaces count only where they tell two apart."""
    names = list(names)
    wanted = "".join(word.split()).casefold()
    alike = [name for name in names if "".join(plain(name).split()).casefold() == wanted]
    return word if word in names else alike[0] if len(alike) == 1 else None


def _state(word: str, node: Node) -> str | None:
    holds, folded = true_state(node.states), word.casefold()
    if (state := _one(word, node.states)) or holds is None:
        return state
    if folded in TRUE or folded == "+":
        return node.states[holds]
    return node.states[1 - holds] if folded in FALSE or folded == "-" else None


def _node(word: str, network: Network) -> Node | None:
    short = {symbol: name for name, symbol in symbols(network.names).items()}
    name = _one(word, network.names) or short.get(_one(word, short) or "")
    return network[name] if name else None


def _finding(word: str, network: Network) -> tuple[str, str] | None:
    """`Rain=true`, `¬r`, or a state that only one node has."""
    for sign in re.finditer("=", word):
        node = _node(word[: sign.start()], network)
        if node and (state := _state(word[sign.end() :], node)):
            return node.name, state
    owners = [(node.name, state) for node in network if (state := _one(word, node.states))]
    if len(owners) == 1:
        return owners[0]
    node = _node(word[1:] if word[0] in f"+{_NOT}" else word, network)
    if node is None or (holds := true_state(node.states)) is None:
        return None
    return node.name, node.states[1 - holds if word[0] in _NOT else holds]


def _in_columns(cells: Sequence[str], columns: Sequence[str], network: Network) -> Sample | None:
    pairs = zip(columns, cells, strict=False)
    found = {name: state for name, cell in pairs if (state := _state(cell, network[name]))}
    return found if len(found) == len(cells) == len(columns) else None


def _named(cells: Sequence[str], network: Network, place: int, order: Sequence[str]) -> Sample:
    sample: Sample = {}
    for cell in filter(None, cells):
        if (finding := _finding(cell, network)) is None:
            raise Error(
                N_(
                    "Sample {place} cannot be read at “{text}”. Write Node = state for each node, "
                    "or one state for each of these in turn: {names}."
                ),
                place=place,
                text=cell[:40],
                names=some(order),
            )
        if finding[0] in sample:
            words = N_("Sample {place} gives “{name}” twice. Put each sample on a line of its own.")
            raise Error(words, place=place, name=finding[0])
        sample[finding[0]] = finding[1]
    return sample


def read_samples(text: str, network: Network, orders: Sequence[Sequence[str]]) -> list[Sample]:
    """States without names follow a heading line, or else the first of `orders` that fits.

    >>> from bncore import example
    >>> network = example("sprinkler")
    >>> read_samples("+c, ¬rain\\nF T", network, [["Cloudy", "Rain"]])
    [{'Cloudy': 'true', 'Rain': 'false'}, {'Cloudy': 'false', 'Rain': 'true'}]
    """
    if len(text) > limits.TYPED_SAMPLE_CHARACTERS:
        raise TooLarge(N_("This list of samples is too long. Shorten it."))
    lines = list(_lines(text))
    heading = [node.name for cell in next(iter(lines), ()) if (node := _node(cell, network))]
    if lines[1:] and len(heading) == len(lines[0]) and _in_columns(lines[1], heading, network):
        lines, orders = lines[1:], [heading]
    samples = []
    for place, cells in enumerate(lines, 1):
        fitting = [sample for order in orders if (sample := _in_columns(cells, order, network))]
        samples.append(fitting[0] if fitting else _named(cells, network, place, orders[0]))
    return samples


def written(samples: Iterable[Mapping[str, str]]) -> str:
    """With every name, so that the box shows how it was read."""

    def cell(name: str, state: str) -> str:
        text = f"{name} = {state}"
        awkward = re.search(r"[,;\"、，；]|^\W|^\w* ?\d+ ?[.:)]", text)
        return '"' + text.replace('"', '""') + '"' if awkward else text

    # The comma tells the reader that spaces part nothing.
    lines = (", ".join(cell(*pair) for pair in sample.items()) for sample in samples)
    return "\n".join(line if "," in line or line.count(" ") < 3 else f"{line}," for line in lines)
