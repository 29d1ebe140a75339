"""What a style, with all that it is based on, says about a paragraph or a run."""

import re

from msgspec import Struct
from msgspec.structs import replace

from coherence_ls.readers.word.xml import OFF, VALUE, Element, W, child, integer, name, value

_MONOSPACE = re.compile(r"courier|consolas|menlo|monaco|lucida console|\bmono\b", re.IGNORECASE)
_BUILT_IN_HEADING = re.compile(r"heading ([1-9])")
_BODY_TEXT = 9  # as an outline level
_SWITCHES = {"b": "bold", "i": "italic", "vanish": "hidden", "strike": "struck", "dstrike": "struck"}


class Look(Struct, frozen=True):
    """The formatting of a run, where it bears on the meaning."""

    bold: bool = False
    italic: bool = False
    hidden: bool = False
    struck: bool = False
    raised: bool = False
    monospace: bool = False
    symbol: bool = False  # in the Symbol font, "m" is µ

    def changed(self, properties: Element | None) -> "Look":
        changes: dict[str, bool] = {}
        for setting in () if properties is None else properties:
            if (tag := name(setting)) in _SWITCHES:
                changes[_SWITCHES[tag]] = changes.get(_SWITCHES[tag], False) or setting.get(VALUE) not in OFF
            elif tag == "vertAlign":
                changes["raised"] = setting.get(VALUE) == "superscript"
            elif tag == "rFonts" and (font := setting.get(f"{W}ascii")):
                changes.update(monospace=bool(_MONOSPACE.search(font)), symbol=font == "Symbol")
        return replace(self, **changes) if changes else self


class Style(Struct, frozen=True):
    id: str = ""
    name: str = ""  # in lower case; a built-in style's is English in every edition of Word
    rank: int = 0  # of a heading, from 1
    list_id: str = ""
    list_level: int | None = None
    look: Look = Look()

    def changed(self, properties: Element | None) -> "Style":
        if properties is None:
            return self
        outline = integer(properties, "outlineLvl", default=self.rank - 1)
        numbering = child(properties, "numPr")
        level = integer(numbering, "ilvl", default=-1)
        return replace(
            self,
            rank=outline + 1 if outline < _BODY_TEXT else 0,
            list_id=value(numbering, "numId") or self.list_id,
            list_level=self.list_level if level < 0 else level,
        )


class Styles:
    def __init__(self, root: Element | None) -> None:
        styles = [] if root is None else root.findall(f"{W}style")
        self._elements = {style.get(f"{W}styleId", ""): style for style in styles}
        self._resolved: dict[str, Style] = {}
        defaults = (style for style in styles if style.get(f"{W}default", "0") not in OFF)
        self.default = self.named(
            next((style.get(f"{W}styleId", "") for style in defaults if style.get(f"{W}type") == "paragraph"), "")
        )

    def of_paragraph(self, properties: Element | None) -> Style:
        style_id = value(properties, "pStyle")
        return (self.named(style_id) if style_id else self.default).changed(properties)

    def of_run(self, properties: Element | None) -> Look:
        return self.named(value(properties, "rStyle")).look.changed(properties)

    def named(self, style_id: str) -> Style:
        if style_id not in self._resolved:
            self._resolved[style_id] = Style()  # ends a loop of styles that are based on each other
            if style_id and style_id in self._elements:
                self._resolved[style_id] = self._resolve(style_id, self._elements[style_id])
        return self._resolved[style_id]

    def _resolve(self, style_id: str, element: Element) -> Style:
        base, title = self.named(value(element, "basedOn")), value(element, "name").lower()
        style = replace(base, id=style_id, name=title, look=base.look.changed(child(element, "rPr")))
        style = style.changed(child(element, "pPr"))
        heading = _BUILT_IN_HEADING.fullmatch(title)
        return replace(style, rank=int(heading[1])) if heading else style
