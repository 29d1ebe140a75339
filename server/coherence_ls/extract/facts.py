"""Gather all that one document says."""

from functools import lru_cache

from coherence_ls.extract.concepts import find_concepts
from coherence_ls.extract.context import contexts
from coherence_ls.extract.language import detect
from coherence_ls.extract.parameters import parameter_statements
from coherence_ls.extract.references import find_references
from coherence_ls.extract.statements import find_statements
from coherence_ls.model.concepts import Concepts
from coherence_ls.model.context import Context
from coherence_ls.model.document import Block, Document
from coherence_ls.model.facts import Facts
from coherence_ls.model.references import References
from coherence_ls.model.statement import Statement

_Found = tuple[tuple[Statement, ...], Concepts, References | None]
_OUTDATED = 200  # how many blocks that a document no longer has are remembered, for an undo


def statements_in(block: Block, context: Context, language: str) -> tuple[Statement, ...]:
    if block.parameter:
        return parameter_statements(block, block.parameter, language)
    return () if context.in_contents else find_statements(block, context, language)


class _Known(dict[tuple[Block, Context], _Found]):
    """What the blocks of one document say. A keystroke changes one, and the others are answered from here."""

    def __init__(self, language: str) -> None:
        self._language, self._added = language, 0

    def __missing__(self, place: tuple[Block, Context]) -> _Found:
        given = *place, self._language
        self[place] = found = statements_in(*given), find_concepts(*given), find_references(*given)
        self._added += 1
        return found

    def look_up(self, places: list[tuple[Block, Context]]) -> list[_Found]:
        found = list(map(self.__getitem__, places))
        if self._added > _OUTDATED:
            self._added = 0
            self.clear()
            self.update(zip(places, found, strict=True))
        return found


@lru_cache(maxsize=32)
def _known(path: str, language: str) -> _Known:
    return _Known(language)


def extract(document: Document, language: str) -> Facts:
    language = detect(document) if language == "auto" else language
    places = list(zip(document.blocks, contexts(document, language), strict=True))
    found = _known(document.path, language).look_up(places)
    return Facts(
        document,
        language,
        [statements for statements, _, _ in found],
        concepts=[concepts for _, concepts, _ in found],
        references=[references for _, _, references in found],
    )
