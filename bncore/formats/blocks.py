"""The syntax that Hugin, Netica and GeNIe's DSL share: nested `heading { key = value; }` blocks."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from bncore.formats import tokens
from bncore.formats.tokens import ESCAPED_STRING, Scanner, expected

_ITEM = rf'{ESCAPED_STRING}|[^\s,()"]+'


class Value(NamedTuple):
    line: int
    text: str


@dataclass(slots=True)
class Block:
    line: int
    heading: str
    values: dict[str, Value] = field(default_factory=dict)  # by key, in lower case
    blocks: list["Block"] = field(default_factory=list)

    @property
    def kind(self) -> str:
        """The first word of the heading, in lower case."""
        return re.split(r"\W", self.heading, maxsplit=1)[0].lower()

    @property
    def name(self) -> str:
        """The last word of the heading."""
        return self.heading.rsplit(None, 1)[-1].strip('"') if self.heading else ""

    def inner(self, key: str) -> "Block":
        """The block that is given as `key = { … };`, or an empty one."""
        found = (block for block in self.blocks if block.heading == f"{key} =")
        return next(found, None) or Block(self.line, "")

    def raw(self, key: str) -> str:
        return self.values[key].text if key in self.values else ""

    def items(self, key: str) -> list[str]:
        """A list of strings or words."""
        found = tokens.words(self.line, self.raw(key), _ITEM)
        return [tokens.unescaped(item[1:-1]) if item[0] == '"' else item for item in found]

    def text(self, key: str) -> str:
        return "".join(self.items(key))


def parse(text: str, comment: str) -> Block:
    """The whole file, as a block without a heading."""
    scanner = Scanner(text, comment, ESCAPED_STRING)
    open_blocks, count = [Block(1, "")], 0
    while scanner.more():
        line, block, count = scanner.line, open_blocks[-1], count + 1
        tokens.check_items(line, count, len(open_blocks))
        head, sign = scanner.until("{=;}")
        head = head.strip()
        if head[:9].lower() == "instance ":  # its heading holds every sign
            head, sign = head.partition(":")[0], sign if sign == "{" else scanner.until("{")[1]
        elif sign == "=":
            if not re.fullmatch(r"[\w.-]+", head):
                raise expected(line, "… = …;", head)
            key = head.lower()
            # Only an expression may hold "="; in any other value it shows that a ";" is missing.
            head, sign = scanner.until(";{}" if key.startswith("model_") else ";{}=")
            if sign == "=":
                raise expected(scanner.line, ";", head.rstrip().rsplit("\n", 1)[-1] + " =")
            if key in block.values and key in (
                "states",
                "parents",
                "data",
                "probs",
                "probabilities",
            ):
                raise expected(line, "}", key)
            block.values[key] = Value(scanner.line, head.strip())
            head = f"{key} =" if sign == "{" else ""
        if sign == "{":
            block.blocks.append(inner := Block(line, head))
            open_blocks.append(inner)
        elif head:
            raise expected(line, "… = …;", head)
        elif sign == "}":
            open_blocks.pop()
            if not open_blocks:
                raise expected(line, "{", "}")
    if len(open_blocks) > 1:
        raise expected(open_blocks[-1].line, "}", "")
    return open_blocks[0]
