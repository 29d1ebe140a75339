"""Gather all that one document says."""

from functools import lru_cache

from coherence_ls.extract.context import contexts
from coherence_ls.extract.statements import find_statements
from coherence_ls.model.document import Document
from coherence_ls.model.facts import Facts

# A keystroke changes one block, and the others are answered from here.
_statements = lru_cache(maxsize=50_000)(find_statements)


def extract(document: Document, language: str) -> Facts:
    language = "en" if language == "auto" else language
    places = zip(document.blocks, contexts(document, language), strict=True)
    return Facts(document, language, [_statements(block, context, language) for block, context in places])
