"""Compute the numbers of sections, tables and figures, and the ids of headings, as Asciidoctor does."""

import re
from collections import Counter
from functools import lru_cache

from coherence_ls.model.document import Block, BlockKind, Include, MarkKind
from coherence_ls.readers.asciidoc.attributes import Attributes
from coherence_ls.readers.lightweight.writer import count_section, restyled

_UNNUMBERED = {"abstract", "preface", "colophon", "dedication", "acknowledgments", "glossary", "bibliography", "index"}
_NOT_IN_ID = re.compile(r"<[^<>]++>|&#?\w++;|[^ \w.-]|(?<![^\W_])_++|_++(?![^\W_])")
_GAP = re.compile(r"[ ._-]++")


class Numbering:
    def __init__(self, attributes: Attributes) -> None:
        self._attributes = attributes
        self._sections: list[int] = []
        self._appendix: list[int] = []
        self._counts: Counter[str] = Counter()
        self._ids: Counter[str] = Counter()
        self._depth = 0
        self._top_style = ""
        self._has_begun = False
        self._is_known = True  # no number is better than a wrong one

    def pass_include(self, include: Include) -> None:
        """An included file may hold sections, tables and figures. One in the header holds attributes."""
        if include.is_markup and (self._has_begun or not self._counts["title"]):
            self._is_known = False

    @property
    def is_partial(self) -> bool:
        """Whether it has begun to count, and has had to stop."""
        return not self._is_known and bool(self._sections or self._counts["table"] or self._counts["figure"])

    def numbered(self, block: Block, style: str, title: str) -> Block:
        if style in ("table", "figure"):
            self._has_begun = True
            return restyled(block, block.level, self._caption(style))
        if block.kind is not BlockKind.HEADING:
            return block
        label = "" if style in ("discrete", "float") else self._section(block.level - 1, style)
        return restyled(block, block.level, label if self._is_known else "", (title, *self._id(block, title)))

    def _caption(self, style: str) -> str:
        word = self._attributes.setting(f"{style}-caption", style.capitalize())
        if not word or not self._is_known:
            return ""
        self._counts[style] += 1
        return f"{word} {self._counts[style]}"

    def _section(self, depth: int, style: str) -> str:
        if depth > self._depth + 1:  # a part of some other document
            self._is_known = False
        self._depth = depth
        if not depth:
            self._counts["title"] += 1
            return ""
        self._has_begun = True
        if depth == 1:
            self._top_style = style
        setting = self._attributes.setting
        sectnums, levels = setting("sectnums", setting("numbered")), setting("sectnumlevels") or ""
        is_numbered = sectnums is not None and depth <= (int(levels[:2]) if levels.isdecimal() else 3)
        if self._top_style == "appendix":
            first, dot, rest = count_section(self._appendix, depth).partition(".")
            letter = chr(ord("A") + (int(first) - 1) % 26)
            if depth == 1:
                return f"{setting('appendix-caption', 'Appendix') or ''} {letter}".strip()
            return letter + dot + rest if is_numbered else ""
        is_special = sectnums != "all" and not _UNNUMBERED.isdisjoint((style, self._top_style))
        return count_section(self._sections, depth) if is_numbered and not is_special else ""

    def _id(self, block: Block, title: str) -> tuple[str, ...]:
        if any(mark.kind is MarkKind.ANCHOR for mark in block.marks):
            return ()
        separator = self._attributes.setting("idseparator", "_") or ""
        name = _automatic_id(title, self._attributes.setting("idprefix", "_") or "", separator[:1])
        self._ids[name] += 1
        return (name if self._ids[name] == 1 else f"{name}{separator}{self._ids[name]}",)


@lru_cache(maxsize=4096)
def _automatic_id(title: str, prefix: str, separator: str) -> str:
    return prefix + separator.join(filter(None, _GAP.split(_NOT_IN_ID.sub("", title.lower()))))
