"""The names and the small conventions of WordprocessingML."""

from typing import TypeAlias

from lxml import etree

Element: TypeAlias = etree._Element

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
MATH = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
COMPATIBILITY = "{http://schemas.openxmlformats.org/markup-compatibility/2006}"
RELATIONSHIP = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}"
VALUE = f"{W}val"
OFF = ("0", "false", "off")


def name(element: Element) -> str:
    """The tag without its namespace: "p", "oMath"."""
    return str(element.tag).rpartition("}")[2]


def child(element: Element | None, *path: str) -> Element | None:
    for step in path:
        if element is None:
            return None
        element = next(element.iterchildren(W + step), None)
    return element


def value(element: Element | None, *path: str) -> str:
    found = child(element, *path)
    return "" if found is None else found.get(VALUE, "")


def integer(element: Element | None, *path: str, default: int) -> int:
    written = value(element, *path)
    return int(written) if written.isdecimal() and len(written) < 10 else default


def is_on(element: Element | None, *path: str) -> bool:
    """A switch is on if it is there and does not say otherwise."""
    found = child(element, *path)
    return found is not None and found.get(VALUE) not in OFF
