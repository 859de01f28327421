"""XML for the two formats that use it: elements that know their line, and no entities."""

import codecs
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from xml.etree import ElementTree
from xml.parsers import expat

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from bncore import limits
from bncore.errors import N_, Error, TooLarge
from bncore.formats import tokens

# The text is already decoded, and old JavaBayes files misspell the declaration.
_DECLARATION = re.compile(r"\A\s*+<\?xml\s[^>]*+>", re.IGNORECASE)
_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


@dataclass(slots=True)
class Element:
    """Tags and attribute names are in lower case, without a namespace."""

    line: int
    tag: str
    attributes: Mapping[str, str]
    children: list["Element"] = field(default_factory=list)
    text: str = ""

    def all(self, *tags: str) -> list["Element"]:
        return [child for child in self.children if child.tag in tags]

    def texts(self, *tags: str) -> list[str]:
        return [child.text.strip() for child in self.all(*tags)]

    def one(self, *tags: str) -> "Element":
        """The only child with such a tag, or an empty one."""
        first, *others = self.all(*tags) or [Element(self.line, "", {})]
        if others:
            raise tokens.expected(others[0].line, f"</{self.tag}>", f"<{others[0].tag}>")
        return first

    def descendants(self) -> Iterator["Element"]:
        waiting = self.children[::-1]
        while waiting:
            yield (element := waiting.pop())
            waiting += element.children[::-1]


class _Builder:
    def __init__(self) -> None:
        self.parser = DefusedXMLParser(target=self)
        self.open: list[tuple[Element, list[str]]] = [(Element(1, "", {}), [])]
        self.count = self.characters = self.declarations = 0
        self.parser.parser.AttlistDeclHandler = self.declare_attribute

    def declare_attribute(self, *_: object) -> None:
        """The parser goes through these again for every element."""
        self.declarations += 1
        if self.declarations > limits.XML_DECLARED_ATTRIBUTES:
            raise _repetitive()

    @property
    def line(self) -> int:
        return int(self.parser.parser.CurrentLineNumber)

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self.count += 1
        tokens.check_items(self.line, self.count, len(self.open))
        # A namespace or a default attribute is written once and copied into every element.
        self.characters += len(tag) + sum(len(k) + len(v) + 4 for k, v in attributes.items())
        if self.characters > limits.FILE_BYTES:
            raise _repetitive()
        named = {key.lower(): value for key, value in attributes.items()}
        element = Element(self.line, tag.rpartition("}")[2].lower(), named)
        self.open[-1][0].children.append(element)
        self.open.append((element, []))

    def data(self, text: str) -> None:
        self.open[-1][1].append(text)

    def comment(self, text: str) -> None:
        self.data("\n" * text.count("\n") or " ")

    def end(self, tag: str) -> None:
        element, pieces = self.open.pop()
        element.text = "" if element.children else "".join(pieces)


def _repetitive() -> TooLarge:
    return TooLarge(N_("The XML adds too much to each of its tags. Remove its DOCTYPE."))


def declared_encoding(data: bytes) -> str | None:
    """The codec that the XML declaration names. Expat itself has none of the Asian ones."""
    names: list[str] = []
    parser = expat.ParserCreate("ISO-8859-1")
    parser.XmlDeclHandler = lambda _version, name, _standalone: names.append(name or "")
    with suppress(expat.ExpatError, LookupError, ValueError):
        parser.Parse(b"".join(data[:500].lstrip().partition(b">")[:2]))
        codec = codecs.lookup(names[0]).name
        if b"<?xml ".decode(codec) == "<?xml ":
            return "cp1252" if codec == "iso8859-1" else codec  # as the Encoding Standard has it
    return None


def parse(text: str) -> Element:
    """The root element."""
    builder = _Builder()
    try:
        builder.parser.feed(_DECLARATION.sub(tokens.blank, text))
        builder.parser.close()
    except DefusedXmlException:
        template = N_("The XML declares an entity, which is not allowed. Remove each <!ENTITY>.")
        raise tokens.at(builder.line, Error(template)) from None
    except ElementTree.ParseError as error:
        template = N_("The XML is broken ({cause}). Correct it, or save the file again.")
        broken = Error(template, cause=expat.ErrorString(error.code))
        raise tokens.at(error.position[0], broken) from None
    return builder.open[0][0].children[0]


def add(
    parent: ElementTree.Element, tag: str, text: str = "", **attributes: str
) -> ElementTree.Element:
    clean = {key: _FORBIDDEN.sub(" ", value) for key, value in attributes.items()}
    element = ElementTree.SubElement(parent, tag, clean)
    element.text = _FORBIDDEN.sub(" ", text)
    return element


def document(root: ElementTree.Element) -> str:
    ElementTree.indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{ElementTree.tostring(root, "unicode")}\n'
