"""Find the citations in a block, and the words that say what each is cited for."""

import re
from collections.abc import Iterator
from itertools import chain, islice

from msgspec.structs import replace

from coherence_ls.extract.references.designations import find_designations
from coherence_ls.extract.references.grammar import BRACKETS, KEY, Grammar, grammar
from coherence_ls.extract.references.parts import find_bare_parts, find_parts, find_relative_parts
from coherence_ls.extract.sentences import sentences
from coherence_ls.model.context import Context
from coherence_ls.model.document import Block, MarkKind
from coherence_ls.model.references import Citation, Form, Part

_MARKED = {MarkKind.LINK: Form.LINK, MarkKind.REFERENCE: Form.LABEL, MarkKind.CITATION: Form.MARKED_KEY}
_KEY_RANGE = re.compile(r"(\d{1,3}) ?[-–] ?(\d{1,3})")
_ITEM = re.compile(r"[^,; ][^,;]*")
# Every designation and nearly every numbered part has one of these; plain prose has none.
_CAPITAL_AND_NUMBER = re.compile(r"[A-Z][a-z.:]*+[ -]{0,3}(?:part )?\d")
_NUMBER_OR_LETTER = re.compile(r"[ §\xa0]\(?(?:\d|[A-Z]{1,4}(?![a-zA-Z]))")
_LONGEST_RANGE = 30
_MOST = 200  # of each sort in one block: more than that is data, and each is compared with all the others


def find_citations(block: Block, context: Context, language: str) -> list[Citation]:
    """Those of documents and entries come first, then those of numbered parts."""
    text, words = block.text.replace("\xa0", " "), grammar(language)
    found = list(_marked(block))
    if "[" in text:
        marked = [citation for citation in found if citation.form is not Form.LINK]
        found += [key for key in _keys(text, words) if not any(_overlap(key, other) for other in marked)]
    if _CAPITAL_AND_NUMBER.search(text):
        found += find_designations(text, words)
    code = [mark for mark in block.marks if mark.kind is MarkKind.CODE] if found or block.marks else []

    def is_prose(citation: Citation) -> bool:
        is_marked = citation.form in _MARKED.values()
        return is_marked or not any(mark.start <= citation.start < mark.end for mark in code)

    found = list(islice(filter(is_prose, found), _MOST))
    if parts := _parts(text, found, context, words):
        labels = [citation for citation in found if citation.form is Form.LABEL]  # its number is the markup's work
        found += [part for part in filter(is_prose, parts) if not any(_overlap(part, label) for label in labels)]
    return list(_in_sentences(text, found, context, language)) if found else []


def _parts(text: str, documents: list[Citation], context: Context, words: Grammar) -> list[Citation]:
    found: list[Citation] = []
    if _NUMBER_OR_LETTER.search(text):
        found += islice(chain(find_parts(text, documents, words), find_bare_parts(text, documents, words)), _MOST)
    if context.clause and ") " in text:
        found += islice(find_relative_parts(text, context.clause, words), _MOST)
    return sorted(found, key=lambda part: part.start)


def _overlap(one: Citation, other: Citation) -> bool:
    return one.start < other.end and other.start < one.end


def _marked(block: Block) -> Iterator[Citation]:
    for mark in block.marks:
        if (form := _MARKED.get(mark.kind)) and mark.target:
            yield Citation(form, mark.start, mark.end, mark.target, name_start=mark.target_offset)


def _keys(text: str, words: Grammar) -> Iterator[Citation]:
    for brackets in BRACKETS.finditer(text):
        items = list(_ITEM.finditer(text, *brackets.span(1)))
        for item in items:
            start, end = brackets.span() if len(items) == 1 else item.span()
            name = item[0].strip()
            if numbers := _KEY_RANGE.fullmatch(name):
                for number in range(int(numbers[1]), int(numbers[2]) + 1)[:_LONGEST_RANGE]:
                    yield Citation(Form.KEY, start, end, str(number), Part.ENTRY, item.start(), is_loose=True)
            elif KEY.fullmatch(name) and name.partition(" ")[0].lower() not in words.parts:
                yield Citation(Form.KEY, start, end, name, Part.ENTRY, item.start(), is_loose=len(items) > 1)


def _in_sentences(text: str, found: list[Citation], context: Context, language: str) -> Iterator[Citation]:
    history = grammar(language).history
    bounds = sentences(text, language) or [(0, len(text))]
    is_past = any(history.search(heading.lower()) for heading in context.headings[1:])
    parts = [citation for citation in found if citation.form is Form.NUMBER]
    for citation in found:
        start, end = next((bound for bound in bounds if citation.start < bound[1]), bounds[-1])
        is_history = is_past or history.search(text[start:end].lower()) is not None
        # In a sentence with several, the words before each are its own.
        start = max([start, *(other.end for other in parts if other.end <= citation.start)])
        if any(citation.end <= other.start < end for other in parts):
            end = citation.end
        yield replace(citation, is_history=is_history, topic=(start, end))
