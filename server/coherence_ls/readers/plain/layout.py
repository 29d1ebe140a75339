"""Decide what a run of lines is: a heading, contents, a table, a diagram or prose."""

import re
from typing import NamedTuple

from coherence_ls.model.document import Block, BlockKind
from coherence_ls.readers.builder import BlockBuilder
from coherence_ls.readers.labels import CAPTION, DIVISION, heading_label, is_phrase
from coherence_ls.readers.plain.lines import Line, copy_lines, split_lines
from coherence_ls.readers.plain.prose import Indents, add_prose, enclosing, is_item
from coherence_ls.readers.plain.tables import RULE, aligned_table, boxed_table, tabbed_table
from coherence_ls.readers.words import words

_CONTENTS = words("contents")
_UNDERLINE = re.compile(r"([=~*^#-])\1{2,}+$")
_PAGE_NUMBER = re.compile(r"(?:\. ?\. ?|  )[\divx]{1,4}$")
_DRAWN = re.compile(r"[-=_*~#]{4}|\+-|-\+|\| | \||^\|$|--+>|<--|[─-╿]|^[\d ]{20,}$|^[/\\^v| ]++$")
_CODE = re.compile(r"::=|^[{}]|[{}],?$|\);$|^[\w-]++ ++=/? |^/\*|\*/$|^(?:;|//|#include|#define)|^</?\w[^ ]*>")
_SETTING = re.compile(r"\w[\w -]{0,40}= *+[\d.,]++(?: |[^\W\d]{0,4}$)")  # "timeout = 30 s" states a value
_WIDE_GAP = re.compile(r"\S {4,}+\S")
_GRAMMAR_RULE = re.compile(r"[a-z][\w-]*+ ++=/? ")
_CITATION_KEY = re.compile(r"\[[^\]\s]++\](?: ++[\w\"]|$)")
_HEX_DUMP = re.compile(r"(?:\b(?:[\da-f]{2}|[\da-f]{8})[ :]{1,2}){3}(?:[\da-f]{8}\b|(?:[\da-f]{2}[ :]){8})")
_FIELD = re.compile(r"[^\W\d][\w ()/-]{0,40}: ")
_TITLE = re.compile(r"[^\W\d_][^:=\d]*$")
_LONGEST_TITLE = 8  # words, without a number or an underline
_MOST_HEADINGS = 3  # in a row, with no blank line between
_MINOR = 6  # the rank of a heading that nothing marks as one


class Setting(NamedTuple):
    """What a run of lines needs to know about the rest of the file."""

    is_indented: bool  # the body is, so what stands at the margin is a heading
    indents: Indents = ()
    in_contents: bool = False


def parse(key: tuple[str, Setting]) -> tuple[list[Block], list[int], Setting]:
    source, setting = key
    builder = BlockBuilder(source)
    lines = split_lines(source)
    if lines and not _is_contents(lines, setting.in_contents):
        setting = Setting(setting.is_indented, setting.indents, lines[0].text.lower() in _CONTENTS)
        for _ in range(1 if setting.in_contents else _MOST_HEADINGS):
            count = _add_heading(builder, lines, setting.is_indented) if lines else 0
            if count:
                lines, setting = lines[count:], setting._replace(indents=())
            if not count or not lines or not heading_label(_squeezed(lines[0])):
                break
    if lines and _is_contents(lines, setting.in_contents):
        _add_contents(builder, lines)
    elif lines:
        setting = Setting(setting.is_indented, _add_body(builder, lines, setting.indents), setting.in_contents)
    return builder.blocks, builder.starts, setting


def _is_contents(lines: list[Line], is_expected: bool) -> bool:
    if not is_expected and not lines[-1].text[-1].isdigit():
        return False
    paged = sum(_PAGE_NUMBER.search(line.text[-8:]) is not None for line in lines)
    if not is_expected and (paged * 2 <= len(lines) or not any(".." in x.text or ". ." in x.text for x in lines)):
        return False
    numbered = sum(heading_label(_squeezed(line)) is not None for line in lines)
    if not is_expected:
        return numbered * 2 > len(lines)
    return paged * 2 >= len(lines) or (numbered > 1 and numbered * 2 > len(lines))


def _add_contents(builder: BlockBuilder, lines: list[Line]) -> None:
    entries: list[list[Line]] = []
    for line in lines:
        last = entries[-1][-1] if entries else None
        if not last or line.indent <= last.indent or last.text[-1].isdigit() or heading_label(_squeezed(line)):
            entries.append([])
        entries[-1].append(line)
    for *first, last in entries:
        title = last.text.rstrip("0123456789").rstrip(". ") if _PAGE_NUMBER.search(last.text[-8:]) else last.text
        builder.open(BlockKind.CONTENTS, (first or [last])[0].start)
        copy_lines(builder, [*first, last._replace(text=title)])
    builder.close()


def _add_heading(builder: BlockBuilder, lines: list[Line], is_indented: bool) -> int:
    """Add the heading that opens these lines, if one does, and say how many it takes."""
    overlined = len(lines) > 2 and lines[0].text == lines[2].text and _UNDERLINE.match(lines[0].text) is not None
    first, *rest = lines[overlined : overlined + 3]
    text = _squeezed(first)
    if len(text) > 100 or not any(map(str.isalpha, text)) or CAPTION.match(text):
        return 0
    label = heading_label(text)
    if rest and _UNDERLINE.match(rest[0].text) and "   " not in first.text and abs(first.indent - rest[0].indent) < 3:
        title, taken, rank = [first], 2 + overlined, 1 if rest[0].text[0] in "=#*" else 2
    elif not overlined and (taken := _title_lines(first, rest, label, is_indented)):
        title, rank = lines[:taken], 1 if (is_indented and not first.indent) or text.isupper() or label else _MINOR
    else:
        return 0
    if label and "." in label["label"]:
        rank = label["label"].count(".") + 1
    builder.open(BlockKind.HEADING, first.start, rank)
    copy_lines(builder, title)
    builder.close()
    return taken


def _title_lines(first: Line, rest: list[Line], label: re.Match[str] | None, is_indented: bool) -> int:
    """How many lines belong to a heading that has no underline."""
    text = _squeezed(first)
    title = text[label.end() :] if label else text
    at_margin = is_indented and not first.indent
    if text[-1] in ",;" or _DRAWN.search(text) or "     " in first.text[12:] or title.isdigit():
        return 0
    if not label:
        if rest or text[-1] == "." or is_item(first) or _CODE.search(text) or _WIDE_GAP.search(first.text):
            return 0
        is_short = len(text.split()) <= _LONGEST_TITLE and text[0].isupper() and _TITLE.match(text) is not None
        stands_out = not first.indent or text.lower() in _CONTENTS
        return int(is_phrase(text) and ((at_margin and text[0].isupper()) or (is_short and stands_out)))
    is_section = "." in label["label"] or DIVISION.match(text) is not None
    is_title = is_phrase(title) or (not rest and text[-1] not in ".:")
    if at_margin and (is_section or (label["label"].isalnum() and is_title)):
        if len(rest) == 1 and first.width > 50 and rest[0].text[-1] not in ".:" and not is_item(rest[0]):
            return 2
        if not rest:
            return 1
    if text[-1] in ".:" or title[:1].islower() or not is_phrase(title) or ": " in title:
        return 0
    if not is_section and (first.indent or not label["label"].isdigit() or not _TITLE.match(title)):
        return 0
    # With no blank line below, a heading is short, and no sibling follows it as in a list.
    below = rest[0].text if rest else "A"
    is_parent = below.startswith(label["label"] + ".")
    return int(not rest or (first.width < 50 and (is_parent or (below[0].isupper() and not is_item(rest[0])))))


def _add_body(builder: BlockBuilder, lines: list[Line], indents: Indents) -> Indents:
    level = len(enclosing(indents, lines[0]))
    if len(lines) > 2 and (CAPTION.match(lines[0].text) or lines[0].text[-1] == ":") and _is_laid_out(lines[1]):
        indents, lines = add_prose(builder, lines[:1], indents), lines[1:]
    caption = [lines.pop()] if len(lines) > 2 and CAPTION.match(lines[-1].text) and _is_laid_out(lines[-2]) else []
    is_list = is_item(lines[0]) or lines[0].text[0] == "["
    is_dump = len(lines) > 1 and _HEX_DUMP.search(lines[1].text, 0, 80) is not None
    may_be_table = not is_dump and sum(map(_is_laid_out, lines)) > 1
    is_table = may_be_table and (
        boxed_table(builder, lines, level)
        or (not is_list and (tabbed_table(builder, lines, level) or aligned_table(builder, lines, level)))
    )
    if is_dump or (not is_table and _is_drawing(lines)):
        builder.add(BlockKind.CODE, lines[0].start, lines[-1].end, level)
    elif not is_table:
        indents = add_prose(builder, lines, indents)
    return add_prose(builder, caption, indents) if caption else indents


def _is_laid_out(line: Line) -> bool:
    """Whether it has the bars, rules or gaps of a table. Two spaces after a sentence are no gap."""
    text = line.text
    return (
        "|" in text
        or "│" in text
        or "\t" in text
        or text.count("  ") > text.count(".  ")
        or RULE.match(text) is not None
    )


def _is_drawing(lines: list[Line]) -> bool:
    """A diagram, a listing or a formula."""
    if _CITATION_KEY.match(lines[0].text):
        return False
    if _GRAMMAR_RULE.match(lines[0].text) and not _SETTING.match(lines[0].text):
        return True
    drawn = coded = 0
    for line in lines:
        if _DRAWN.search(line.text):
            drawn += 1
        elif _CODE.search(line.text) or (len(lines) > 1 and _WIDE_GAP.search(line.text)):
            coded += not (_SETTING.match(line.text) or _FIELD.match(line.text) or is_item(line))
    return drawn * 3 > len(lines) or (drawn + coded) * 2 > len(lines)


def _squeezed(line: Line) -> str:
    return " ".join(line.text.split())
