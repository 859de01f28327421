"""Reading a rule as people write it: `Tuberculosis or Cancer`, or `high if A and B, else low`."""

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches

from bncore import limits
from bncore.errors import N_, Error, TooLarge, some
from bncore.model.checks import check_table_size
from bncore.model.network import Network
from bncore.model.node import Node
from bncore.model.places import at_place
from bncore.model.rules import ALWAYS, NEVER, Case, Condition, Operator, Rule, combined, is_state
from bncore.model.truth import true_state

_LETTER = r"[^\W\u2e80-\u9fff]"  # Chinese has no spaces between words
_SPELLINGS = {
    "or": r"or|\|\|?|∨|或者?",
    "xor": r"xor|⊕|异或",
    "and": r"and|&&?|∧|并且|且|与",
    "not": r"not|[!¬~！]|非",
    "≠": r"!=|≠|<>|is\s+not|不是",
    "=": r"==?|＝|is",
    "(": r"[(（]",
    ")": r"[)）]",
    "if": r"if|when|如果|若|当",
    "else": r"(?:[,;，；]\s*)?(?:else|otherwise|否则)|[,;，；]",
    "always": "always|true",
    "never": "never|false",
}
# Kept outside (?i:…), where its 29,000 characters would be slow to compile.
_BOUNDARY = rf"(?:(?<!{_LETTER})|(?!{_LETTER}))"
_SIGNS = {key: re.compile(rf"(?i:{text}){_BOUNDARY}") for key, text in _SPELLINGS.items()}
_FOLLOWING = "|".join(_SPELLINGS[sign] for sign in ["or", "xor", "and", "≠", "=", ")", "else"])
_AFTER_NAME = re.compile(rf"\s*+(?:$|(?i:{_FOLLOWING}){_BOUNDARY})|[ \t]*+\n")
_QUOTED = re.compile(r'"((?:[^"]|"")*+)"|“([^”]*+)”')
_ENDS_WORD = re.compile(_BOUNDARY)
_LOOSEST_FIRST: tuple[Operator, ...] = ("or", "xor", "and")


def parse_rule(network: Network, name: str, text: str) -> tuple[tuple[str, ...], Rule]:
    """The node's parents, followed by any other nodes that the rule names; and the rule."""
    if len(text) > limits.RULE_CHARACTERS:
        template = N_("A rule has at most {limit:,} characters. Split it over several nodes.")
        raise TooLarge(template, limit=limits.RULE_CHARACTERS)
    reader = _Reader(network, network[name], text)
    cases, otherwise = reader.rule()
    sizes = tuple(len(network[parent].states) for parent in reader.parents)
    return tuple(reader.parents), Rule(tuple(cases), otherwise, sizes, len(network[name].states))


class _Names:
    """Finds a name as it was typed, or else in any case."""

    def __init__(self, names: Sequence[str]) -> None:
        self.exact = set(names)
        self.folded = {name.casefold(): name for name in reversed(names)}
        self.longest = max(map(len, self.folded))

    def get(self, text: str) -> str | None:
        return text if text in self.exact else self.folded.get(text.casefold())


class _Reader:
    def __init__(self, network: Network, node: Node, text: str) -> None:
        self.network, self.node, self.text, self.index = network, node, text.rstrip(), 0
        self.parents, self.cells = list(node.parents), node.table.size
        self.barred = {node.name, *network.descendants(node.name), *network.utilities}
        self.known: dict[int, _Names] = {}

    def refuse(self, template: str, **values: object) -> Error:
        return at_place(self.text, self.skip(), Error(template, **values))

    def skip(self) -> int:
        while self.text[self.index : self.index + 1].isspace():
            self.index += 1
        return self.index

    def take(self, sign: str) -> bool:
        if found := _SIGNS[sign].match(self.text, self.skip()):
            self.index = found.end()
        return bool(found)

    def matches(self, names: Sequence[str]) -> Iterator[tuple[str, int]]:
        """Each of the names that could come next and where it ends, the longest first."""
        start, known = self.skip(), self.known.get(id(names)) or _Names(names)
        self.known[id(names)] = known
        quoted = _QUOTED.match(self.text, start)
        if quoted and (name := known.get(quoted[2] or (quoted[1] or "").replace('""', '"'))):
            yield name, quoted.end()
            return
        for end in range(min(len(self.text), start + known.longest), start, -1):
            if (name := known.get(self.text[start:end])) and _ENDS_WORD.match(self.text, end):
                yield name, end

    def rule(self) -> tuple[list[Case], int]:
        true = true_state(self.node.states)
        cases: list[Case] = []
        while True:
            start, state = self.skip(), self.state(self.node)
            if state is not None and self.skip() == len(self.text):
                return cases, state
            if state is not None and self.take("if"):
                cases.append(Case(self.condition(), state))
            elif true is not None and not cases:
                self.index = start
                condition = self.condition()
                self.finish()
                return [Case(condition, true)], 1 - true
            else:
                self.index = start if state is None else self.index
                raise self.refuse(
                    N_("Write “{first} if …, else {last}”. “{name}” has the states {states}."),
                    first=self.node.states[0],
                    last=self.node.states[-1],
                    name=self.node.name,
                    states=some(self.node.states),
                )
            if self.skip() == len(self.text):
                return cases, self.left_over(cases)
            if not self.take("else") and not any(self.matches(self.node.states)):
                self.finish()

    def left_over(self, cases: Sequence[Case]) -> int:
        """With no `else`, the one state that has no case; or any, if the cases cover all rows."""
        unused = set(range(len(self.node.states))) - {case.state for case in cases}
        if len(unused) == 1:
            return unused.pop()
        sizes = tuple(len(self.network[parent].states) for parent in self.parents)
        rule = Rule(tuple(cases), 0, sizes, len(self.node.states)).checked(self.node.name)
        if rule.holds(Condition("or", tuple(case.condition for case in cases))).all():
            return cases[-1].state
        template = N_("Say what holds in the other cases: add “, else {last}”.")
        raise self.refuse(template, last=self.node.states[max(unused, default=-1)])

    def finish(self) -> None:
        if self.skip() < len(self.text):
            raise self.refuse(N_("“and” or “or” should come here, or the rule should end."))

    def state(self, node: Node) -> int | None:
        state, self.index = next(self.matches(node.states), (None, self.index))
        return None if state is None else node.states.index(state)

    def condition(self, depth: int = 0, level: int = 0) -> Condition:
        if level == len(_LOOSEST_FIRST):
            return self.term(depth)
        parts = [self.condition(depth, level + 1)]
        while self.take(_LOOSEST_FIRST[level]):
            parts.append(self.condition(depth, level + 1))
        return combined(_LOOSEST_FIRST[level], parts)

    def term(self, depth: int) -> Condition:
        if depth > limits.RULE_NESTING:
            raise self.refuse(N_("The brackets go too deep. Split the rule over several nodes."))
        if found := self.name():
            return self.test(*found)
        if self.take("not"):
            return combined("not", [self.term(depth + 1)])
        if self.take("("):
            inner = self.condition(depth + 1)
            if not self.take(")"):
                raise self.refuse(N_("“and”, “or” or a closing bracket should come here."))
            return inner
        if (always := self.take("always")) or self.take("never"):
            return ALWAYS if always else NEVER
        raise self.unknown()

    def name(self) -> tuple[str, int] | None:
        """Names may hold spaces and even "or", so a parent that makes sense here comes first."""

        def rank(match: tuple[str, int]) -> tuple[bool, bool, bool]:
            followed = bool(_AFTER_NAME.match(self.text, match[1]))
            return followed, match[0] in self.parents, match[0] not in self.barred

        best = max(self.matches(self.network.names), key=rank, default=None)
        is_sign = any(_SIGNS[sign].match(self.text, self.index) for sign in ("not", "("))
        return None if best and is_sign and not rank(best)[0] else best

    def test(self, name: str, end: int) -> Condition:
        parent, start = self.network[name], self.index
        if name in self.barred:
            template = N_("“{parent}” cannot be a parent of “{name}”, so the rule cannot use it.")
            raise self.refuse(template, parent=name, name=self.node.name)
        if name not in self.parents:
            self.parents.append(name)
            self.cells *= len(parent.states)
            check_table_size(self.node.name, self.cells)
        self.index = end
        negated = self.take("≠")
        if negated or self.take("="):
            state = self.state(parent)
        elif (state := true_state(parent.states)) is None:
            self.index = start
        if state is None:
            template = N_("Name a state, as in “{name} = {first}”. The states are: {states}.")
            raise self.refuse(
                template, name=name, first=parent.states[0], states=some(parent.states)
            )
        test = is_state(self.parents.index(name), state)
        return combined("not", [test]) if negated else test

    def unknown(self) -> Error:
        word = re.split(r"[\s()=]", self.text[self.index :][:40])[0]
        usable = [name for name in self.network.names if name not in self.barred]
        if word and (near := get_close_matches(word, usable, 1)):
            return self.refuse(N_("There is no such node. Did you mean “{near}”?"), near=near[0])
        template = N_("The name of a node should come here, such as: {names}.")
        return self.refuse(template, names=some(self.parents or usable) or ["A or B"])
