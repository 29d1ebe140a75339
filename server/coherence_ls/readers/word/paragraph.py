"""A Word paragraph as one line of the rendition, which remembers the XML behind each stretch of its text."""

from dataclasses import dataclass, field
from typing import NamedTuple

from coherence_ls.model.document import BlockKind, Cell, Mark
from coherence_ls.readers.word.numbering import Number
from coherence_ls.readers.word.styles import Style
from coherence_ls.readers.word.xml import Element


class Segment(NamedTuple):
    """A stretch of a paragraph's text. That of a `w:t` element maps to it letter for letter."""

    start: int
    end: int
    element: Element
    is_prose: bool


@dataclass(eq=False, slots=True)
class Paragraph:
    style: Style
    number: Number
    text: str  # begins with the number
    kind: BlockKind = BlockKind.PARAGRAPH
    segments: list[Segment] = field(default_factory=list)
    marks: list[Mark] = field(default_factory=list)  # over `text`
    cell: Cell | None = None
    continues: bool = False  # it is not the first of its cell
    place: str = ""
    start: int = 0  # in the rendition


@dataclass(eq=False, slots=True)
class Stretch:
    """The text of a bookmark, or what a field shows."""

    paragraph: Paragraph
    start: int
    end: int | None = None  # None if it does not end in the same paragraph

    @property
    def text(self) -> str:
        return self.paragraph.text[self.start : self.end]


@dataclass(eq=False, slots=True)
class Field:
    instruction: str = ""  # " REF _Ref1 \r \h "
    result: Stretch | None = None
