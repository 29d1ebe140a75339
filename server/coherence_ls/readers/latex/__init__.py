"""LaTeX. A file is cut into chunks at its blank lines, so that a keystroke reads only one of them again."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from coherence_ls.model.document import Block, BlockKind, Document, Include, Outer, Variable
from coherence_ls.readers.latex.environments import State
from coherence_ls.readers.latex.syntax import COMMAND, environments
from coherence_ls.readers.latex.vocabulary import OPAQUE, TABLES
from coherence_ls.readers.latex.walker import Macro, parse
from coherence_ls.readers.memo import Memo
from coherence_ls.readers.nesting import Unread, moved
from coherence_ls.readers.text import with_line_feeds

_CUT = re.compile(r"\n[ \t\r]*+(?:(?=\n)|(?=\\(?:sub)*section\b))")
_BEGINNING = re.compile(r"^[ \t]*+\\begin\{document\}", re.MULTILINE)

_PARSED = Memo(parse)
_COMMANDS: Memo[str, tuple[str, ...]] = Memo(lambda chunk: tuple(dict.fromkeys(COMMAND.findall(chunk))))


def read(path: str, text: str, outer: Outer = ()) -> Document:
    text = with_line_feeds(text)
    blocks: list[Block] = []
    starts: list[int] = []
    includes: list[Include] = []
    unread: list[Unread] = []
    variables: dict[str, Variable] = {}
    used: set[str] = set()
    macros: dict[str, Macro] = {name: (name, name, value) for name, value in outer}
    state = State(is_printed="\\begin{document}" not in text or not _BEGINNING.search(text))
    for start, chunk in _chunks(text):
        names = _COMMANDS.get(chunk, len(chunk)) if macros else ()
        parsed = _PARSED.get((chunk, tuple(macros[name] for name in names if name in macros), state), len(chunk))
        state = parsed.state
        blocks += parsed.blocks
        starts += [start + offset for offset in parsed.starts]
        used |= parsed.used
        if parsed.unread:
            unread += moved(parsed.unread, start)
        for include in parsed.includes:
            includes.append(replace(include, start=start + include.start, end=start + include.end))
        for name, key, variable in parsed.definitions:
            macros[name] = name, key, variable.block.text
            variables[key] = Variable(start + variable.start, variable.block)
    undefined = tuple(sorted(used - variables.keys()))
    lacks_numbers = not state.counters.is_known and (_reads_body(includes) or not _numbers_headings(blocks))
    return Document(
        path, blocks, starts, variables, undefined, tuple(includes), lacks_numbers=lacks_numbers, unread=tuple(unread)
    )


def _reads_body(includes: list[Include]) -> bool:
    return any(include.is_markup and not include.is_optional for include in includes)


def _numbers_headings(blocks: list[Block]) -> bool:
    """Where nothing is counted, a number is one that the writer typed."""
    return any(block.label and block.kind is BlockKind.HEADING for block in blocks)


def _chunks(text: str) -> Iterator[tuple[int, str]]:
    """Tables, listings and displays stay whole."""
    wholes = [
        (begin, end)
        for begin, (name, _, end) in environments(text).items()
        if name in TABLES or name.removesuffix("*") in OPAQUE
    ]
    start = position = 0
    for begin, end in [*sorted(wholes), (len(text), len(text))]:
        for cut in _CUT.finditer(text, position, max(begin, position)):
            yield start, text[start : cut.end()]
            start = cut.end()
        position = max(position, end)
    yield start, text[start:]
