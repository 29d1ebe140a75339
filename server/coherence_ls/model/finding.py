"""What the checks report."""

from enum import StrEnum

from msgspec import Struct

from coherence_ls.model.document import Span


class Kind(StrEnum):
    NUMERICAL = "numerical"
    ATTRIBUTE = "attribute"
    CONCEPTUAL = "conceptual"
    REFERENCE = "reference"


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"
    HINT = "hint"


class Edit(Struct, frozen=True):
    span: Span
    text: str


class Fix(Struct, frozen=True):
    title: str
    edits: tuple[Edit, ...]
    safe: bool = False  # never for a change of a number or an attribute


class Related(Struct, frozen=True):
    span: Span
    message: str


class Names(Struct, frozen=True):
    """Two names that seem to mean one thing."""

    stray: str
    established: str


class Finding(Struct, frozen=True, kw_only=True):
    span: Span  # the smallest wrong text
    kind: Kind
    code: str
    severity: Severity
    confidence: float
    message: str
    # What the finding is about, in words that survive rewrapping and edits elsewhere: no offsets, no absolute path.
    identity: tuple[str, ...]
    related: tuple[Related, ...] = ()
    fixes: tuple[Fix, ...] = ()
    # The other half of a disagreement between the user's own documents: an editor marks it, a report leaves it out.
    mirror: bool = False
    names: Names | None = None  # of a term-variant
    id: str = ""  # given by the project, from the file's name, the code and the identity


class Coverage(Struct, frozen=True):
    """How many statements were compared, and with what result."""

    agree: int = 0
    conflict: int = 0
    not_checked: int = 0
