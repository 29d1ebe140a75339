"""All that is known of one file."""

from msgspec import Struct

from coherence_ls.model.concepts import Concepts
from coherence_ls.model.document import Document
from coherence_ls.model.references import References
from coherence_ls.model.statement import Statement


class Facts(Struct, frozen=True):
    document: Document
    language: str
    statements: list[tuple[Statement, ...]]  # for each block
    concepts: list[Concepts] = []  # for each block
    references: list[References | None] = []  # for each block
