"""Gather all that one document says."""

from functools import lru_cache

from coherence_ls.extract.concepts import find_concepts
from coherence_ls.extract.context import contexts
from coherence_ls.extract.language import detect
from coherence_ls.extract.parameters import parameter_statements
from coherence_ls.extract.references import find_references
from coherence_ls.extract.statements import find_statements
from coherence_ls.model.context import Context
from coherence_ls.model.document import Block, Document
from coherence_ls.model.facts import Facts
from coherence_ls.model.statement import Statement


@lru_cache(maxsize=50_000)  # a keystroke changes one block, and the others are answered from here
def statements_in(block: Block, context: Context, language: str) -> tuple[Statement, ...]:
    if block.parameter:
        return parameter_statements(block, block.parameter, language)
    return find_statements(block, context, language)


_references = lru_cache(maxsize=50_000)(find_references)


def extract(document: Document, language: str) -> Facts:
    language = detect(document) if language == "auto" else language
    places = list(zip(document.blocks, contexts(document, language), strict=True))
    return Facts(
        document,
        language,
        [statements_in(block, context, language) for block, context in places],
        concepts=[find_concepts(block, context, language) for block, context in places],
        references=[_references(block, context, language) for block, context in places],
    )
