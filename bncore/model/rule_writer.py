"""A rule in words, such that reading them gives the rule back."""

from collections.abc import Callable
from contextlib import suppress

from bncore.errors import Error
from bncore.model.network import Network
from bncore.model.rule_reader import parse_rule
from bncore.model.rules import Condition, Rule
from bncore.model.truth import true_state


def rule_text(network: Network, name: str) -> str:
    """Empty for a node without a rule. Names are quoted only if the rule would be misread."""
    node = network[name]
    if not isinstance(rule := node.form, Rule):
        return ""
    bare = _text(network, name, rule, str)
    with suppress(Error):
        parents, read = parse_rule(network, name, bare)
        if parents == node.parents and (read == rule or (read.table() == node.table).all()):
            return bare
    return _text(network, name, rule, lambda word: '"{}"'.format(word.replace('"', '""')))


def _text(network: Network, name: str, rule: Rule, spell: Callable[[str], str]) -> str:
    states = network[name].states
    conditions = [condition_text(network, name, case.condition, spell) for case in rule.cases]
    plain = [case.state for case in rule.cases] == [true_state(states)] != [rule.otherwise]
    if plain and spell is str:  # if that is misread, a parent may be named like a state
        return conditions[0]
    pairs = zip(rule.cases, conditions, strict=True)
    cases = [f"{spell(states[case.state])} if {condition}" for case, condition in pairs]
    return ",\nelse ".join([*cases, spell(states[rule.otherwise])])


def condition_text(
    network: Network, name: str, condition: Condition, spell: Callable[[str], str] = str
) -> str:
    def test(part: Condition, sign: str) -> str:
        parent = network[network[name].parents[part.parent]]
        if part.state == true_state(parent.states):
            return ("" if sign == "=" else "not ") + spell(parent.name)
        return f"{spell(parent.name)} {sign} {spell(parent.states[part.state])}"

    def words(part: Condition, inside: bool) -> str:
        if part.operator == "is":
            return test(part, "=")
        if part.operator == "not":
            (negated,) = part.parts
            return test(negated, "≠") if negated.operator == "is" else f"not {words(negated, True)}"
        if not part.parts:
            return "always" if part.operator == "and" else "never"
        joined = f" {part.operator} ".join(words(each, True) for each in part.parts)
        return f"({joined})" if inside else joined

    return words(condition, False)
