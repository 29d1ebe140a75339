"""Find what a block calls things: names, definitions, acronyms, and names tied to identifiers."""

from coherence_ls.extract.concepts.acronyms import abbreviation_in_list, find_abbreviations, find_acronyms
from coherence_ls.extract.concepts.definitions import find_definitions, lists_terms
from coherence_ls.extract.concepts.names import find_names, find_ties
from coherence_ls.extract.concepts.wording import prose, wording
from coherence_ls.model.concepts import Concepts
from coherence_ls.model.context import Context
from coherence_ls.model.document import Block, BlockKind

_NOTHING = Concepts()
_NOT_PROSE = (BlockKind.CODE, BlockKind.CONTENTS, BlockKind.COMMENT)


def find_concepts(block: Block, context: Context, language: str) -> Concepts:
    if block.kind in _NOT_PROSE:
        return _NOTHING
    words, text = wording(language), prose(block)
    names, acronyms = find_names(text, words), find_acronyms(text)
    definitions = find_definitions(block, text, lists_terms(context, language), words)
    if not acronyms:
        return Concepts(names, (), (), definitions, find_ties(text, names, words))
    beside = context.row[0].text if block.cell and block.cell.column == 0 and context.row else ""
    abbreviations = (*abbreviation_in_list(text, beside, words), *find_abbreviations(text, words))
    return Concepts(names, acronyms, abbreviations, definitions, find_ties(text, names, words))
