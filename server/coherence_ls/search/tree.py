"""One document as a tree of sections and passages, with the words of each. It holds no path, so it can be cached."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from coherence_ls.model.context import Context
from coherence_ls.model.document import Block, BlockKind
from coherence_ls.model.facts import Facts
from coherence_ls.model.values import Operator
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
    ranges: list[tuple[float, float, int]] = []  # a row that holds "from 50 to 200", as written, and its number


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
    _spell_out(tree, facts)
    words = {word for block in facts.document.blocks for word in words_of(block.text) if word.isalpha()}
    tree.spellings.update((unaccented(word), stem) for word in sorted(words) if (stem := stem_of(word, tree.language)))
    return tree


def _spell_out(tree: Tree, facts: Facts) -> None:
    """A passage with an acronym has the words of its expansion too."""
    defined = {(each.short, each.long) for block in facts.concepts for each in block.abbreviations if each.fit}
    for short, long in sorted(defined):
        acronym = stem_of(short.lower(), tree.language)
        for stem in stems_of(long, tree.language):
            for postings in (tree.own, tree.near) if acronym not in (stem, "") else ():
                if acronym in postings:
                    postings[stem] = sorted({*postings.get(stem, ()), *postings[acronym]})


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
    tree.ranges.extend((low, high, number) for low, high in _ranges(stretch, facts))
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


def _ranges(stretch: _Stretch, facts: Facts) -> list[tuple[float, float]]:
    cells = facts.statements[stretch.block : stretch.last_block + 1] if stretch.block < stretch.last_block else ()
    keys = (key for cell in cells for statement in cell for key in statement.conditions)
    return sorted({(key.amounts[0].number, key.amounts[-1].number) for key in keys if key.operator is Operator.RANGE})


def _with_banners(blocks: list[Block], contexts: list[Context]) -> Iterator[Context]:
    """A line in capitals with no markup often titles one of several documents in a file."""
    banner: tuple[str, ...] = ()
    for block, context in zip(blocks, contexts, strict=True):
        if _is_banner(block):
            banner = (block.text,)
        elif block.kind is BlockKind.HEADING and block.level == 1:
            banner = ()
        yield replace(context, headings=banner + context.headings) if banner else context


def _is_banner(block: Block) -> bool:
    is_plain = block.kind is BlockKind.PARAGRAPH and not block.label and not block.marks
    return is_plain and block.text.isupper() and block.text.count(" ") > 1 and not any(map(str.isdigit, block.text))


def _is_header(block: Block) -> bool:
    return bool(block.cell and block.cell.header)


def _stretches(facts: Facts) -> Iterator[_Stretch]:
    # These compile the grammar, which a warm cache does not need.
    from coherence_ls.extract.context import contexts
    from coherence_ls.extract.sentences import sentences

    blocks = facts.document.blocks
    around = list(_with_banners(blocks, contexts(facts.document, facts.language)))

    def row_of(index: int) -> int | None:
        return cell.row if (cell := blocks[index].cell) else None

    for row, group in groupby(range(len(blocks)), key=row_of):
        if row is None:
            for index in (index for index in group if blocks[index].kind in _PROSE and not _is_banner(blocks[index])):
                text, title_end = blocks[index].text, blocks[index].title_end
                for start, end in sentences(text, facts.language):
                    if end > title_end + 1:
                        yield _Stretch(index, start, index, end, text[start:end], around[index])
        elif (cells := [index for index in group if blocks[index].text]) and not _is_header(blocks[cells[-1]]):
            first, last = cells[0], cells[-1]
            headers = tuple(" ".join(around[index].column_headers) for index in cells)
            # A cell that spans rows is a neighbour in each of them, but a block only in the first.
            texts = [*(blocks[index].text for index in cells), *(cell.text for cell in around[last].row)]
            text = " ".join(dict.fromkeys(texts))
            yield _Stretch(first, 0, last, len(blocks[last].text), text, around[last], headers if any(headers) else ())
