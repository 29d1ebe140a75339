"""What a block cites, and what in it can be cited."""

from coherence_ls.extract.references.citations import find_citations
from coherence_ls.extract.references.designations import find_obsoleted
from coherence_ls.extract.references.grammar import grammar
from coherence_ls.extract.references.targets import find_entry, find_targets
from coherence_ls.model.context import Context
from coherence_ls.model.document import Block, BlockKind
from coherence_ls.model.references import Form, References


def find_references(block: Block, context: Context, language: str) -> References | None:
    """None for plain prose."""
    words = grammar(language)
    is_named = block.label or block.marks or block.kind is BlockKind.HEADING or block.text.endswith(")")
    targets = tuple(find_targets(block, context, words)) if is_named else ()
    entry = find_entry(block, context, language)
    if block.kind in (BlockKind.CODE, BlockKind.COMMENT):
        return References(targets, entry=entry) if targets or entry else None
    citations = find_citations(block, context, language)
    designations = [found for found in citations if found.form in (Form.DESIGNATION, Form.CODE)]
    may_replace = designations or block.text[-1:].isdigit() or block.kind in (BlockKind.CELL, BlockKind.FIELD)
    obsoletes = tuple(find_obsoleted(block.text, designations, words)) if may_replace and not entry else ()
    if targets or citations or entry or obsoletes:
        return References(targets, tuple(citations), entry, obsoletes)
    return None
