"""One document as a tree of sections and passages, with the words of each. It holds no path, so it can be cached."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from msgspec import Struct

from coherence_ls.model.context import Context
from coherence_ls.model.document import BlockKind
from coherence_ls.model.facts import Facts
from coherence_ls.search.words import stem_of, stems_of, unaccented, words_of

_PROSE = (BlockKind.PARAGRAPH, BlockKind.ITEM, BlockKind.FIELD)

Postings = dict[str, list[int]]
"""For a stem, the numbers of the passages that have it."""


class Passage(Struct, frozen=True, array_like=True, gc=False):
    """A sentence, or a row of a table."""

    block: int
    start: int
    last_block: int
    end: int
    section: int
    length: int  # in stems
    clause: str  # its number
    title: str
    lead_in: str
    aside: bool  # a note, an exception or an entry in a list of references


class Tree(Struct, frozen=True):
    language: str
    passages: list[Passage] = []
    own: Postings = {}
    near: Postings = {}  # the nearest heading, what introduces the list or table, the headers of the columns
    far: Postings = {}  # outer headings, and the sentence before
    spellings: dict[str, str] = {}  # for a word without its accents, its stem


class _Stretch(NamedTuple):
    block: int
    start: int
    last_block: int
    end: int
    text: str
    context: Context
    headers: tuple[str, ...] = ()


def grow(facts: Facts) -> Tree:
    tree = Tree(facts.language)
    sections = groupby(_stretches(facts), key=lambda stretch: stretch.context.headings)
    for section, (_, stretches) in enumerate(sections):
        for stretch in stretches:
            _add(tree, stretch, section, facts)
    words = {word for block in facts.document.blocks for word in words_of(block.text) if word.isalpha()}
    tree.spellings.update((unaccented(word), stem) for word in sorted(words) if (stem := stem_of(word, tree.language)))
    return tree


def _add(tree: Tree, stretch: _Stretch, section: int, facts: Facts) -> None:
    context, number = stretch.context, len(tree.passages)
    if not (length := len(stems_of(stretch.text, tree.language))):
        return

    def post(postings: Postings, texts: Iterable[str]) -> None:
        for stem in dict.fromkeys(stem for text in texts for stem in stems_of(text, tree.language)):
            postings.setdefault(stem, []).append(number)

    post(tree.own, [stretch.text])
    post(tree.near, [*context.headings[-1:], *context.lead_ins, context.caption, *stretch.headers])
    post(tree.far, [*context.headings[:-1], context.previous])
    references = facts.references[stretch.block]
    tree.passages.append(
        Passage(
            *stretch[:4],
            section=section,
            length=length,
            clause=context.table or context.clause,
            title=context.caption or "".join(context.headings[-1:]),
            lead_in=" | ".join(stretch.headers) or "".join(context.lead_ins[-1:]),
            aside=context.aside or context.exception or bool(references and references.entry),
        )
    )


def _stretches(facts: Facts) -> Iterator[_Stretch]:
    # These compile the grammar, which a warm cache does not need.
    from coherence_ls.extract.context import contexts
    from coherence_ls.extract.sentences import sentences

    blocks, around = facts.document.blocks, contexts(facts.document, facts.language)

    def row_of(index: int) -> int | None:
        return cell.row if (cell := blocks[index].cell) and not cell.header else None

    for row, group in groupby(range(len(blocks)), key=row_of):
        if row is None:
            for index in (index for index in group if blocks[index].kind in _PROSE):
                text, title_end = blocks[index].text, blocks[index].title_end
                for start, end in sentences(text, facts.language):
                    if end > title_end + 1:
                        yield _Stretch(index, start, index, end, text[start:end], around[index])
        elif cells := [index for index in group if blocks[index].text]:
            first, last = cells[0], cells[-1]
            headers = tuple(" ".join(around[index].column_headers) for index in cells)
            # A cell that spans rows is a neighbour in each of them, but a block only in the first.
            texts = [*(blocks[index].text for index in cells), *(cell.text for cell in around[last].row)]
            text = " ".join(dict.fromkeys(texts))
            yield _Stretch(first, 0, last, len(blocks[last].text), text, around[first], headers if any(headers) else ())
