"""Find the statements in a block."""

import re
from collections.abc import Iterator

from coherence_ls.extract.attributes import find_attributes
from coherence_ls.extract.lexicon import Role
from coherence_ls.extract.quantities import find_quantities
from coherence_ls.extract.sentences import sentences
from coherence_ls.extract.statements.force import quotes
from coherence_ls.extract.statements.limits import with_operator
from coherence_ls.extract.statements.sentence import Sentence
from coherence_ls.extract.statements.surroundings import Surroundings, is_serial
from coherence_ls.extract.statements.term import term_of
from coherence_ls.model.context import Context
from coherence_ls.model.document import Block, BlockKind
from coherence_ls.model.statement import Force, Statement
from coherence_ls.model.values import Attribute, Quantity, Value

_PROSE = frozenset({BlockKind.PARAGRAPH, BlockKind.ITEM, BlockKind.CELL, BlockKind.FIELD})
_LONGEST_SENTENCE = 2000  # characters; anything longer is a listing or data
_LAST_STEP = re.compile(r"(?<=\w)\.\w+$|(?<=.)\(\w+\)$")
_FIGURE_IN_TITLE = re.compile(r": \d")  # "Idle timeout: 5 minutes"
_EDITION = re.compile(r"\d:")  # before the year in "XY 20:2025"
_CIRCUMSTANCES = 12
_ANY = "*"  # in place of a dimension: "at least 1 m² in area and 2 m deep"
_MEMORY = 3  # sentences that a pronoun can reach back over


def find_statements(block: Block, context: Context, language: str) -> tuple[Statement, ...]:
    is_claim = block.kind in _PROSE or (block.kind is BlockKind.HEADING and _FIGURE_IN_TITLE.search(block.text))
    if not is_claim or (block.cell and block.cell.header and not context.column_headers):
        return ()
    text = block.text
    if block.cell and is_serial(" ".join(context.column_headers), text, language):
        return ()
    around = Surroundings(context, language, block.cell, text) if block.cell else None
    found: list[Statement] = []
    earlier = [context.previous]
    for start, end in sentences(text, language):
        if end > block.title_end and end - start <= _LONGEST_SENTENCE:
            header = around.header if around and block.cell else _key(text, start, end)
            quantities = find_quantities(text, language, start, end, header)
            values: list[Value] = [*quantities, *find_attributes(text, language, start, end)]
            if values:
                around = around or Surroundings(context, language)
                sentence = Sentence(text, (start, end), quantities, around, earlier[-_MEMORY:])
                found += _statements(sentence, sorted(values, key=lambda value: value.start), block)
            earlier.append(text[start:end])
    return tuple(found)


def _statements(sentence: Sentence, values: list[Value], block: Block) -> Iterator[Statement]:
    around, context = sentence.around, sentence.around.context
    conditions = [*sentence.conditions, *around.conditions()]
    cited = sentence.cited()
    headers = sorted([" ".join(context.column_headers), *(cell.header for cell in context.row)]) if block.cell else []
    latest: dict[str, Quantity] = {}
    for value in values:
        if not _EDITION.search(block.text, max(value.start - 2, 0), value.start) and (place := sentence.locate(value)):
            clause = place[0]
            force = sentence.force(value, clause)
            quantity = value if isinstance(value, Quantity) else None
            if quantity and force is not Force.CONDITION:
                earlier = latest.get(_ANY if place[1] == 0 and clause.opener is Role.COORDINATOR else value.dimension)
                quantity = latest[value.dimension] = latest[_ANY] = with_operator(quantity, clause, sentence, earlier)
            yield Statement(
                term=term_of(value, sentence, *place),
                text=block.text[value.start : value.end],
                quantity=quantity,
                attribute=value if isinstance(value, Attribute) else None,
                force=force,
                sentence_start=sentence.start,
                sentence_end=sentence.end,
                clause=" ".join(filter(None, (context.clause, *context.headings[-1:]))),
                section=_LAST_STEP.sub("", context.clause),
                conditions=tuple(other for other in conditions if other is not value),
                circumstances=tuple(other for other in sentence.quantities if other is not value)[:_CIRCUMSTANCES],
                cited=cited,
                quoted=quotes(block.text[sentence.start : value.start], context.column_headers, around.language),
                table="|".join((context.clause, *headers)) if block.cell else "",
            )


def _key(text: str, start: int, end: int) -> str:
    """The key of a "key: value" line, which may hold the value's unit."""
    colon = text.find(": ", start, min(end, start + 80))
    return text[start:colon] if colon > 0 else ""
