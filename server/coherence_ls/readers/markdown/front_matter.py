"""The "key: value" lines between two rules at the top of a file, in YAML or TOML."""

import re

from coherence_ls.model.document import Block, BlockKind
from coherence_ls.readers.builder import BlockBuilder

_OPENING = re.compile(r"\n?(?:---|\+\+\+)[ \t]*\r?\n(?=[\w\"'-][\w\"' .-]*+[:=]|#[^\n]*\n[\w#])")
_CLOSING = re.compile(r"\n(?:---|\+\+\+|\.\.\.)[ \t]*\r?$", re.MULTILINE)
_FIELD = re.compile(
    r"^[ \t]*+(?:- )?(?P<key>\w[\w .-]*+)(?P<sign>[:=])[ \t]++[\"']?(?P<value>[^\r\n]+)",
    re.MULTILINE,
)


def front_matter(text: str) -> tuple[list[Block], list[int], int]:
    """Its blocks, their starts, and where the body of the file begins."""
    opening = _OPENING.match(text)
    closing = opening and _CLOSING.search(text, opening.end())
    if not opening or not closing:
        return [], [], 0
    builder = BlockBuilder(text)
    for field in _FIELD.finditer(text, opening.end(), closing.start()):
        key_end = field.start() + len(text[field.start() : field.end("key")].rstrip())
        builder.open(BlockKind.FIELD, field.start("key"))
        builder.copy(field.start("key"), key_end)
        builder.put(":", *field.span("sign"))
        builder.put(" ", field.end("sign"), field.start("value"))
        value = field["value"].rstrip()
        if (quote := text[field.start("value") - 1]) in "\"'":
            value = value.removesuffix(quote)
        builder.copy(field.start("value"), field.start("value") + len(value))
    builder.close()
    return builder.blocks, builder.starts, closing.end()
