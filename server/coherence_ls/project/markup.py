"""Make a fix keep the markup. A check words its edit on the text as read; here it shrinks to the words that change."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from difflib import SequenceMatcher

from msgspec.structs import replace

from coherence_ls import readers
from coherence_ls.model.document import Block, Document, MarkKind, Span
from coherence_ls.model.finding import Edit, Finding
from coherence_ls.readers.escapes import escaped

_Word = tuple[str, int, int]
"""Its text, and where it is written."""

_WORD = re.compile(r"\d++(?:[.,]\d++)*+|[^\W\d⁰¹²³⁴-⁹]++|.", re.DOTALL)
_PLAIN = re.compile(r"[a-zA-Z\d .,/-]*+")
_NEARBY = 8  # the comments and footnotes of a paragraph come after it


def keeping_markup(finding: Finding, text: Callable[[str], str], document: Callable[[str], Document | None]) -> Finding:
    def rewritten(edit: Edit) -> list[Edit]:
        span = edit.span
        written = text(span.path)[span.start : span.end]
        is_plain = _PLAIN.fullmatch(written + edit.text) and "--" not in written
        found = None if is_plain or readers.is_binary(span.path) else document(span.path)
        return _narrowed(edit, written, found) if found else [edit]

    fixes = tuple(replace(fix, edits=tuple(e for edit in fix.edits for e in rewritten(edit))) for fix in finding.fixes)
    return finding if fixes == finding.fixes else replace(finding, fixes=fixes)


def _narrowed(edit: Edit, written: str, document: Document) -> list[Edit]:
    """An edit of anything but a block's text, such as the target of a link, is already in the format's syntax."""
    span = edit.span
    for origin, block in _blocks_near(document, span.start):
        words, in_code = _words(block, origin, span)
        if words and (words[0][1], words[-1][2]) == (span.start, span.end):
            read = "".join(word for word, _, _ in words)
            changes = [(edit.text, span.start, span.end)] if read == written else _changes(words, edit.text)
            return [Edit(Span(span.path, start, end), escaped(span.path, new, in_code)) for new, start, end in changes]
    return [edit]


def _blocks_near(document: Document, offset: int) -> Iterator[tuple[int, Block]]:
    last = bisect_right(document.starts, offset)
    for index in range(last - 1, max(last - _NEARBY, 0) - 1, -1):
        yield document.starts[index], document.blocks[index]
    for variable in document.variables.values():
        if variable.start <= offset:
            yield variable.start, variable.block


def _words(block: Block, origin: int, span: Span) -> tuple[list[_Word], bool]:
    """The words that are written within a span, and whether they are code. An entity or a macro is one word."""
    words: list[_Word] = []
    in_code = False
    for piece in block.pieces:
        start, end = origin + piece.source_start, origin + piece.source_end
        if end <= span.start or start > span.end or start == span.end < end:
            continue
        shift = start - piece.text_start
        if end - shift == piece.text_end:
            found = _WORD.finditer(block.text, max(start, span.start) - shift, min(end, span.end) - shift)
            words += [(word[0], word.start() + shift, word.end() + shift) for word in found]
        elif start < span.end or not block.text[piece.text_start : piece.text_end].isspace():
            words.append((block.text[piece.text_start : piece.text_end], start, end))
        in_code |= any(m.kind is MarkKind.CODE and m.start <= piece.text_start < m.end for m in block.marks)
    return words, in_code


def _changes(words: list[_Word], text: str) -> list[_Word]:
    """The new text for each run of words that differs. The markup between two words is never touched."""
    old = [word for word, _, _ in words]
    wholes = [rf"{re.escape(word)}(?!\w)" for word in old if not _WORD.fullmatch(word)]
    new = re.findall("|".join([*wholes, _WORD.pattern]), text, re.DOTALL)
    changes: list[_Word] = []
    for action, first, last, new_first, new_last in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        replacement = "".join(new[new_first:new_last])
        if action == "insert":
            place = words[first - 1][2] if first else words[0][1]
            changes.append((replacement, place, place))
        for _, start, end in words[first:last] if action != "equal" else ():
            if changes and changes[-1][2] == start and not replacement:
                changes[-1] = changes[-1][0], changes[-1][1], end
            elif replacement or start < end:
                changes.append((replacement, start, end))
            replacement = ""
    return changes
