"""The XML in which WEKA saves objects: every element is `<object class="..." name="...">`."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from xml.etree import ElementTree
from xml.parsers import expat

from wekalike.errors import LimitError, OptionError

_MOST_LEVELS = 200
_ATTRIBUTES = ("class", "name", "array", "primitive", "null", "version")


@dataclass
class XmlObject:
    name: str
    java_class: str = ""
    text: str = ""
    children: dict[str, "XmlObject"] = field(default_factory=dict)
    is_array: bool = False

    def __getitem__(self, name: str) -> "XmlObject":
        if name not in self.children:
            raise OptionError(f"The element {self.name!r} has no child named {name!r}.")
        return self.children[name]

    def text_of(self, name: str, default: str = "") -> str:
        return self.children[name].text if name in self.children else default

    def items_of(self, name: str) -> list["XmlObject"]:
        """The items of a child that is a list, by their numbers; none if it is absent or null."""
        items = self.children[name].children.values() if name in self.children else ()
        return sorted(items, key=lambda item: (len(item.name), item.name))

    def add(self, *children: "XmlObject") -> "XmlObject":
        self.children.update({child.name: child for child in children})
        return self

    def add_items(self, java_class: str, texts: Iterable[str]) -> "XmlObject":
        return self.add(*(XmlObject(str(at), java_class, text) for at, text in enumerate(texts)))


def parse_objects(content: bytes) -> XmlObject:
    """Entities are refused, so the file can neither swell nor reach other files."""
    document = XmlObject("")
    open_objects = [document]
    texts: list[list[str]] = [[]]

    def start(_tag: str, attributes: dict[str, str]) -> None:
        if len(open_objects) > _MOST_LEVELS:
            raise LimitError(f"The XML is nested more than {_MOST_LEVELS} deep.")
        parent = open_objects[-1]
        child = XmlObject(attributes.get("name", ""), attributes.get("class", ""))
        if child.name in parent.children:
            raise OptionError(f"The element {parent.name!r} has two children named {child.name!r}.")
        parent.add(child)
        open_objects.append(child)
        texts.append([])

    def end(_tag: str) -> None:
        open_objects.pop().text = "".join(texts.pop())

    def refuse_entity(*_: object) -> None:
        raise OptionError("The XML uses an entity of its own, which no saved experiment does.")

    parser = expat.ParserCreate()
    parser.specified_attributes = True  # A long default would be copied for each element.
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler = lambda text: texts[-1].append(text)
    parser.EntityDeclHandler = parser.SkippedEntityHandler = refuse_entity
    try:
        parser.Parse(content, True)
    except (OptionError, LimitError):
        raise
    except (expat.ExpatError, LookupError, ValueError) as error:  # The last two: its encoding.
        raise OptionError(f"This is not well-formed XML: {error}.") from None
    return next(iter(document.children.values()))


def objects_text(root: XmlObject) -> str:
    element = _element(root)
    element.set("version", "3.9.7")
    ElementTree.indent(element, "   ")
    # WEKA complains of a file that does not declare its elements.
    attributes = " ".join(f"{name} CDATA #IMPLIED" for name in _ATTRIBUTES)
    return (
        '<?xml version="1.0" encoding="utf-8"?>\n<!DOCTYPE object [\n'
        f"   <!ELEMENT object (#PCDATA|object)*>\n   <!ATTLIST object {attributes}>\n]>\n"
        f"{ElementTree.tostring(element, 'unicode')}\n"
    )


def _element(source: XmlObject) -> ElementTree.Element:
    attributes = {
        "class": source.java_class,
        "name": source.name,
        "array": "yes" if source.is_array else "no",
        "primitive": "yes" if source.java_class in ("int", "boolean") else "no",
    }
    element = ElementTree.Element("object", attributes)
    element.text = source.text
    element.extend(map(_element, source.children.values()))
    return element
