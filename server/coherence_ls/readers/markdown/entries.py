"""Lines that their writer meant to stand alone, though CommonMark runs them into one paragraph."""

import re

from coherence_ls.model.document import BlockKind

# "Flow: ", "**Flow:** "
_FIELD = re.compile(r"[ \t>]*+(?:[-*] )?\**+[^\W\da-z][\w ()/,'’-]{0,60}+\**+:\**+ ++\S")
# "(b) ", "B. "
_ITEM = re.compile(r"[ \t>]*+(?:\(?([a-z]|\d\d?|[ivx]{2,4})\) |([A-Z])\. )")
# "2.4 Hoses"
_CLAUSE = re.compile(r"[ \t>]*+\**+\d++\.\d[\d.]*+\**+ [A-Z][a-z]")


def is_field(source: str, position: int) -> bool:
    """Whether the line that holds this position reads "Key: value"."""
    return _FIELD.match(source, source.rfind("\n", 0, position) + 1) is not None


def entry_after(source: str, start: int, end: int) -> BlockKind | None:
    """The kind of block that begins after the line break source[start:end], if one does."""
    if _FIELD.match(source, end):
        following = source.find("\n", end) + 1
        has_company = is_field(source, start) or (following > 0 and is_field(source, following))
        return BlockKind.FIELD if has_company else None
    item = _ITEM.match(source, end)
    if not item and not _CLAUSE.match(source, end):
        return None
    line = source[source.rfind("\n", 0, start) + 1 : start].rstrip()
    if line.endswith((":", ";", ".", "—")) or "; " in line[-6:] or _is_next(_ITEM.match(line), item):
        return BlockKind.ITEM if item else BlockKind.PARAGRAPH
    return None


def _is_next(before: re.Match[str] | None, item: re.Match[str] | None) -> bool:
    """Whether one item's letter or number follows the other's. If not, a reference was wrapped onto a new line."""
    if not before or not item:
        return False
    last, name = before[1] or before[2], item[1] or item[2]
    return len(name) > 1 or ord(name) == ord(last[-1]) + 1
