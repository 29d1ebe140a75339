"""A statement: the tuple <term; operator; value; unit>, with structure in its term."""

from enum import StrEnum

from msgspec import Struct

from coherence_ls.model.values import Attribute, Quantity


class Force(StrEnum):
    REQUIREMENT = "requirement"
    RECOMMENDATION = "recommendation"
    DEFAULT = "default"
    FACT = "fact"
    EXCEPTION = "exception"
    CONDITION = "condition"  # says when something else holds: "over 600 V"
    EXAMPLE = "example"
    FORMER = "former"


class Term(Struct, frozen=True, array_like=True, gc=False):
    """What a value is said of."""

    label: str  # for a person: "clear width of ramp run"
    subject: str = ""
    property: str = ""


class Statement(Struct, frozen=True, array_like=True, gc=False, cache_hash=True):
    """Offsets count in the text of its block, so it holds no position in the file."""

    term: Term
    text: str  # the value as written
    quantity: Quantity | None
    attribute: Attribute | None
    force: Force
    sentence_start: int
    sentence_end: int
    clause: str  # the number and title of the clause that holds it: "405.5 Clear Width"

    @property
    def value(self) -> Quantity | Attribute:
        value = self.quantity or self.attribute
        assert value is not None
        return value
