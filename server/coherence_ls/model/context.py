"""What a block takes from its place in the document."""

from msgspec import Struct


class Neighbour(Struct, frozen=True, array_like=True, gc=False):
    """Another cell in the same row of a table."""

    column: int
    header: str  # the headers above it, joined by spaces
    text: str


class Context(Struct, frozen=True, gc=False, cache_hash=True):
    """Holds no position, so that together with its block it can key a memo."""

    clause: str = ""  # the full number of the clause: "405.5", "1926.403(i)(1)(i)", "3.2.B"
    headings: tuple[str, ...] = ()  # outermost first, without numbers; run-in titles too, the block's own last
    lead_ins: tuple[str, ...] = ()  # last sentences of what introduces this list item or table; outermost first
    previous: str = ""  # the last sentence of the paragraph before, in the same section
    exception: bool = False  # it is, or stands under, an exception to a rule
    aside: bool = False  # it is in a note, an advisory or an example, which requires nothing
    caption: str = ""  # of its table, without the label
    table: str = ""  # the label of its table: "Table 3"
    rule: str = ""  # the last sentence that names its table, which may stand paragraphs before it
    column_headers: tuple[str, ...] = ()  # top first; empty in a header cell
    row: tuple[Neighbour, ...] = ()
    in_contents: bool = False  # it is in a table of contents that the reader could not tell from text
