"""reStructuredText, with Sphinx's roles and directives. Chunks parse alone, so a keystroke parses one again."""

import re
from collections.abc import Iterator

from coherence_ls.model.document import Block, BlockKind, Document, Include, Outer, Variable
from coherence_ls.readers.lightweight.writer import Parsed, Values, count_section, restyled, shifted
from coherence_ls.readers.memo import Memo
from coherence_ls.readers.nesting import Unread, moved, too_deep
from coherence_ls.readers.rst.blocks import parse
from coherence_ls.readers.text import with_line_feeds

_BORDER = r"=++(?:[ \t]++=++)++[ \t\r]*+"
# A label stays with what it names, a simple table with its blank lines, and "#." with the items before it.
_LANDMARK = re.compile(
    rf"\n(?:(?P<cut>[ \t\r]*+(?=\n[^\s#]))|\.\. _[^\n]*:[ \t\r]*+(?:\n[ \t\r]*+(?=\n))++|(?P<table>{_BORDER})(?=\n))"
)
_TABLE_END = re.compile(rf"\n{_BORDER}(?=\n[ \t\r]*+\n|\s*+\Z)")
_SECTNUM = re.compile(r"\n\.\. (?:sectnum|section-numbering)::[^\n]*+((?:\n[ \t]++:[^\n]*+)*+)")
_SECTNUM_OPTION = re.compile(r":(depth|start): ++(\d{1,4})|:(prefix): ++(\S++)")
_DEEPEST_NESTING = 8  # of substitutions within substitutions
_PARSED = Memo(parse)

_Chunks = list[tuple[int, str, Parsed]]


def read(path: str, text: str, outer: Outer = ()) -> Document:
    text = with_line_feeds(text)
    chunks = [(start, source, _PARSED.get((source, ()), len(source))) for start, source in _chunks(text)]
    unread: list[Unread] = []
    variables, undefined = _substitute(chunks, dict(outer), unread)
    blocks: list[Block] = []
    starts: list[int] = []
    includes: list[Include] = []
    headings: list[tuple[int, str, str]] = []
    for start, _, parsed in chunks:
        for index, style, title in parsed.styles:
            headings.append((len(blocks) + index, style, title))
        blocks += parsed.blocks
        for offset in parsed.starts:
            starts.append(start + offset)
        if parsed.unread:
            unread += moved(parsed.unread, start)
        for include in parsed.includes:
            includes.append(shifted(include, start))
    _rank(blocks, headings, _SECTNUM.search("\n" + text))
    return Document(
        path, blocks, starts, variables=variables, undefined=undefined, includes=tuple(includes), unread=tuple(unread)
    )


def _chunks(text: str) -> Iterator[tuple[int, str]]:
    padded = "\n" + text  # so that the first line is like any other
    start = position = 0
    has_table_end = True
    while found := _LANDMARK.search(padded, position):
        position = found.end()
        if found.lastgroup == "cut":
            yield start, text[start:position]
            start = position
        elif found.lastgroup == "table" and has_table_end:
            end = _TABLE_END.search(padded, position)
            position, has_table_end = end.end() if end else position, end is not None
    yield start, text[start:]


def _substitute(
    chunks: _Chunks, outer: dict[str, str], unread: list[Unread]
) -> tuple[dict[str, Variable], tuple[str, ...]]:
    """Parse the chunks that use substitutions again, with their values. Give the definitions and the unknown names."""
    users = [index for index, (_, _, parsed) in enumerate(chunks) if parsed.names]
    variables = _definitions(chunks)
    for rounds_left in reversed(range(_DEEPEST_NESTING)):
        known = outer | {name: variable.block.text for name, variable in variables.items()}
        for index in users:
            start, source, parsed = chunks[index]
            values: Values = tuple((name, name, known[name]) for name in parsed.names if name in known)
            chunks[index] = start, source, _PARSED.get((source, values), len(source))
        if not any(chunks[index][2].definitions for index in users) or (now := _definitions(chunks)) == variables:
            break
        if rounds_left:
            variables = now
        else:
            unsettled = (now[name].start for name in now if now[name] != variables.get(name))
            unread.append(too_deep(min(unsettled, default=0), _DEEPEST_NESTING))
    return variables, tuple(sorted({name for index in users for name in chunks[index][2].names} - variables.keys()))


def _definitions(chunks: _Chunks) -> dict[str, Variable]:
    return {
        name: Variable(start + variable.start, variable.block)
        for start, _, parsed in chunks
        for name, variable in parsed.definitions
    }


def _rank(blocks: list[Block], headings: list[tuple[int, str, str]], sectnum: re.Match[str] | None) -> None:
    """Give each heading the level at which its adornment first appeared, its number, and its title as an anchor."""
    styles = [style for _, style, _ in headings]
    levels = {style: level for level, style in enumerate(dict.fromkeys(styles), 1)}
    options = {a or b: c or d for a, c, b, d in _SECTNUM_OPTION.findall(sectnum[1])} if sectnum else {}
    # A lone heading at the top is the document's title, and a lone one right under that its subtitle.
    titles = 0
    while sectnum and titles < min(2, len(styles)) and _is_title(blocks, headings, titles):
        titles += 1
    counters = [int(options.get("start", 1)) - 1]
    for index, style, title in headings:
        depth = levels[style] - titles
        is_numbered = sectnum and 0 < depth <= int(options.get("depth", depth))
        label = options.get("prefix", "") + count_section(counters, depth) if is_numbered else ""
        if blocks[index].kind is BlockKind.HEADING:
            blocks[index] = restyled(blocks[index], levels[style], label, (title,))


def _is_title(blocks: list[Block], headings: list[tuple[int, str, str]], place: int) -> bool:
    index, style, _ = headings[place]
    is_first = all(block.kind in (BlockKind.HEADING, BlockKind.COMMENT) for block in blocks[:index])
    return is_first and sum(other == style for _, other, _ in headings) == 1
