"""What a block cites, and what in it can be cited. Offsets count in the block's text."""

from enum import StrEnum

from msgspec import Struct

from coherence_ls.model.document import Span


class Part(StrEnum):
    SECTION = "section"  # a heading, a clause or a numbered paragraph
    TABLE = "table"
    FIGURE = "figure"
    EQUATION = "equation"
    ANNEX = "annex"
    ANCHOR = "anchor"
    ENTRY = "entry"  # in a list of references
    DOCUMENT = "document"


class Form(StrEnum):
    NUMBER = "number"  # "Section 4.2", "Table 3"
    KEY = "key"  # "[3]", "[RFC7252]"
    DESIGNATION = "designation"  # "ISO 9001:2015"
    CODE = "code"  # "HP-E-200": a designation only if a document or a catalogue bears it
    LINK = "link"  # to a file, a place in one, or both
    LABEL = "label"  # the markup's own cross-reference
    MARKED_KEY = "marked key"  # the markup's own citation


class Scope(StrEnum):
    """How a numbered part's document is given."""

    BARE = "bare"
    HERE = "here"  # "of this manual"
    CITED = "cited"  # "of [2]", "of RFC 7252": by another citation in the block
    NAMED = "named"  # "of the design report"
    FOREIGN = "foreign"  # in some way that we cannot follow


class Citation(Struct, frozen=True, array_like=True, gc=False):
    form: Form
    start: int
    end: int
    name: str  # of what is cited, in the form that targets have: "4.2.b", "ISO 9001", "guide.md#setup"
    part: Part = Part.DOCUMENT
    name_start: int = 0  # where the number is written; for markup, the target's offset in the source or -1
    edition: int = 0
    scope: Scope = Scope.BARE
    cited: int = -1  # the citation in this block that gives the document
    document: str = ""  # the document's name as written
    title: str = ""  # as quoted beside the number
    is_loose: bool = False  # it may count something that has no label
    is_history: bool = False
    topic: tuple[int, int] = (0, 0)  # the words that say what it is cited for


class Target(Struct, frozen=True, array_like=True, gc=False):
    part: Part
    name: str  # empty for a heading with no number
    label: str = ""  # as a citation would write it: "4.2(b)"
    title: str = ""


class Listing(StrEnum):
    CITED = "cited"  # in a list whose entries the text should cite
    BACKGROUND = "background"
    LOOSE = "loose"  # it may be an entry, or a remark
    MARKED = "marked"  # the markup says that it is an entry, and any file may cite it


class Entry(Struct, frozen=True, array_like=True, gc=False):
    listing: Listing
    key: str  # as written, without brackets; empty in a list that has no keys
    text: str
    start: int  # where the text after the key begins
    title: str = ""


class References(Struct, frozen=True, array_like=True, gc=False):
    targets: tuple[Target, ...] = ()
    citations: tuple[Citation, ...] = ()
    entry: Entry | None = None
    obsoletes: tuple[Citation, ...] = ()


class Status(StrEnum):
    RESOLVED = "resolved"
    MISSING = "missing"
    WRONG = "wrong"
    SUPERSEDED = "superseded"
    NOT_CHECKED = "not checked"


class Destination(Struct, frozen=True):
    """A target, with its place in its file."""

    span: Span
    part: Part
    label: str
    title: str


class CitationReport(Struct, frozen=True):
    span: Span
    text: str
    status: Status
    destination: Destination | None = None
