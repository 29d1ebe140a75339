"""What each block takes from its place in the document."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from coherence_ls.extract.contents import is_entry, lists_pages
from coherence_ls.extract.outline import ROOT, Frame, Outline
from coherence_ls.extract.roles import roles
from coherence_ls.extract.sentences import sentences
from coherence_ls.extract.tables import cell_contexts
from coherence_ls.model.context import Context
from coherence_ls.model.document import PARAGRAPHS, PLACEHOLDER, Block, BlockKind, Document
from coherence_ls.readers.memo import Memo

_State = tuple[tuple[Frame, ...], str]
_Blocks = tuple[Block, ...]
_LOOKAHEAD = _LOOKBACK = 12
_NUMBER_GOES_ON = re.compile(r"\w|[.-]\w")  # "Table 1" is not named in "Table 1.2"
_LONG_PARAGRAPH = 1500  # characters
_LONG_SECTION = 200
_BLOCK_SIZE = 100  # what a block counts for in the memo, in characters


def contexts(document: Document, language: str) -> list[Context]:
    """One context for each block. A section that has not changed gives the same objects as last time."""
    found: list[Context] = []
    state: _State = ((ROOT,), "")
    for section in _sections(document.blocks):
        section_contexts, state = _WALKED.get((section, state, language), len(section) * _BLOCK_SIZE)
        found += section_contexts
    return found


def _sections(blocks: list[Block]) -> Iterator[_Blocks]:
    start = 0
    heading = BlockKind.HEADING
    for index, block in enumerate(blocks):
        if block.kind is heading or (index - start > _LONG_SECTION and _is_seam(blocks[index - 1], block)):
            yield tuple(blocks[start:index])
            start = index
    yield tuple(blocks[start:])


def _is_seam(before: Block, block: Block) -> bool:
    """Where a long section is cut. That depends on the text there, so most cuts survive an edit elsewhere."""
    return (
        len(block.text) % 32 == 0 and before.kind in PARAGRAPHS and block.kind in PARAGRAPHS and "(" not in block.label
    )


def _walk(key: tuple[_Blocks, _State, str]) -> tuple[list[Context], _State]:
    blocks, state, language = key
    outline = Outline(*state, language)
    found: list[Context] = []
    prose: list[str] = []
    used_caption = -1
    while (index := len(found)) < len(blocks):
        block = blocks[index]
        if block.kind in PARAGRAPHS and (block.label or block.text.strip(PLACEHOLDER)):
            upcoming = [later.label for later in blocks[index + 1 : index + _LOOKAHEAD]] if block.label else []
            context = outline.prose(block, upcoming)
            prose.append(block.text[-_LONG_PARAGRAPH:])
            found.append(replace(context, in_contents=True) if is_entry(block, context) else context)
        elif block.kind is BlockKind.HEADING:
            found.append(outline.heading(block))
        elif block.cell:
            end = _table_end(blocks, index)
            around = outline.around(block)
            if (place := _caption(blocks, index, end, used_caption, language)) is not None:
                used_caption = place
                caption, label = blocks[place].text, blocks[place].label
                around = replace(around, caption=caption, table=label, rule=_rule(label, prose[-_LOOKBACK:], language))
            if lists_pages(blocks[index:end], around):
                around = replace(around, in_contents=True)
            found += cell_contexts(blocks[index:end], around)
        else:
            found.append(outline.around(block))
    return found, (tuple(outline.frames), outline.previous)


def _rule(label: str, prose: list[str], language: str) -> str:
    """As in "…shall be not less than the values in Table 2"."""
    name = label.lower()
    for text in reversed([text for text in prose if name in text.lower()] if name else []):
        for start, end in reversed(sentences(text, language)):
            _, is_named, rest = text[start:end].lower().partition(name)
            if is_named and not _NUMBER_GOES_ON.match(rest):
                return text[start:end]
    return ""


def _table_end(blocks: _Blocks, start: int) -> int:
    end = start + 1
    while end < len(blocks) and (cell := blocks[end].cell) and (cell.row or cell.column):
        end += 1
    return end


def _caption(blocks: _Blocks, start: int, end: int, used: int, language: str) -> int | None:
    """The caption of the table blocks[start:end]: just above it, else just below it, else above a remark on it."""

    def is_free(place: int) -> bool:
        return used < place < len(blocks) and blocks[place].kind is BlockKind.CAPTION

    def names_table(place: int) -> bool:
        return not blocks[place].label or roles(language).table_label.match(blocks[place].label) is not None

    if is_free(start - 1) and names_table(start - 1):
        return start - 1
    heads_next_table = end + 1 < len(blocks) and blocks[end + 1].cell is not None
    if is_free(start - 2) and names_table(start - 2) and blocks[start - 1].kind in PARAGRAPHS:
        follows_table = start > 2 and blocks[start - 3].kind in (BlockKind.CELL, BlockKind.CODE)
        if not follows_table or not is_free(end):
            return start - 2
    if is_free(end) and not (heads_next_table and not is_free(_table_end(blocks, end + 1))):
        return end
    return None


_WALKED = Memo(_walk)
