"""A row of a parameter table."""

from msgspec import Struct

from coherence_ls.model.statement import Force
from coherence_ls.model.values import Operator


class Parameter(Struct, frozen=True, array_like=True, gc=False):
    """Its block's text is "term: value unit". Every number here has a decimal point and no thousands mark."""

    names: tuple[str, ...]  # the term, and then its other names
    value_start: int  # in the block's text
    value_end: int
    operator: Operator | None = None  # None leaves it to the value: "5 to 8", "max. 8"
    force: Force = Force.REQUIREMENT
    clause: str = ""
    when: tuple[str, ...] = ()  # the quantities under which it holds: "> 600 V"
    measured_as: str = ""  # the property of a quantity, or the class of an attribute
    # Words that stood around the value in the standard, from the nearest to the farthest.
    part_of: str = ""
    keywords: str = ""
    sentence_words: str = ""
    heading_words: str = ""
    background_words: str = ""
