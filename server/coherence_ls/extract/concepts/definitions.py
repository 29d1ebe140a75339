"""Find where a block defines a term."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from coherence_ls.extract.concepts.wording import WORD, Wording, wording
from coherence_ls.extract.lexicon import Role, any_of
from coherence_ls.model.concepts import Definition
from coherence_ls.model.context import Context
from coherence_ls.model.document import Block, BlockKind, MarkKind

_TERM = r"[^\W\d_][\w-]*(?: [^\W\d_][\w-]*){0,4}?"
_ACRONYM = r"(?: \([A-Z]\w{1,9}\))?"
_LABEL = re.compile(rf"[\"“]?({_TERM})[\"”]?{_ACRONYM}(?:\s?:+ ?| [-–—]+ |—|(\. )|$)")  # Vent pipe: a pipe that…
_HIGHLIGHTS = (MarkKind.STRONG, MarkKind.EMPHASIS)


class _Patterns(NamedTuple):
    cues: tuple[str, ...]
    opening: re.Pattern[str]  # Vent pipe means…
    quoted: re.Pattern[str]  # …called the "vent pipe"


@cache
def _patterns(words: Wording) -> _Patterns:
    after, before = (words.table["definitions"][name] for name in ("after_term", "before_term"))
    return _Patterns(
        tuple(before),
        re.compile(rf"[\"“]?({_TERM})[\"”]?{_ACRONYM} (?={any_of(after)})"),
        re.compile(rf"{any_of(before)} (?:\w{{1,3}} )?[\"“]({_TERM})[,.]?[\"”]"),
    )


def lists_terms(context: Context, language: str) -> bool:
    """Whether a block stands in a list of definitions."""
    return _mentions_terms(context.headings[-2:] + context.column_headers, language)


@lru_cache(maxsize=4096)
def _mentions_terms(headings: tuple[str, ...], language: str) -> bool:
    return not wording(language).term_headings.isdisjoint(WORD.findall(" ".join(headings).lower()))


def find_definitions(block: Block, text: str, listed: bool, words: Wording) -> tuple[Definition, ...]:
    patterns = _patterns(words)
    found = []
    if block.kind is not BlockKind.HEADING:
        highlighted = bool(block.title_end or (block.marks and block.marks[0].kind in _HIGHLIGHTS))
        if (listed or highlighted) and (match := _labelled(block, text, listed, words)):
            found.append((match, match.end()))
        elif (listed or highlighted or text[:1] in '"“') and (match := patterns.opening.match(text)):
            found.append((match, 0))
    if '"' in text or "“" in text:
        found += [(match, 0) for match in patterns.quoted.finditer(text)]
    return tuple(
        Definition(words.key(match[1]), match.start(1), match.end(1), meaning)
        for match, meaning in found
        if _is_term(match[1], words)
    )


def _labelled(block: Block, text: str, listed: bool, words: Wording) -> re.Match[str] | None:
    match = _LABEL.match(text)
    if not match or (block.cell and (block.cell.column or block.cell.header)):
        return None
    if listed:
        return match
    following = text[match.end() :].partition(" ")[0]  # elsewhere, a meaning shows itself by its article
    describes = following.islower() and words.lexicon.word(following).role is Role.DETERMINER
    return match if describes and not match[2] and " " in match[1] else None


def _is_term(term: str, words: Wording) -> bool:
    parts = term.lower().split()
    roles = [words.lexicon.word(part).role for part in parts]
    if roles[0] in (Role.DETERMINER, Role.PRONOUN) or Role.COPULA in roles or Role.MODAL in roles:
        return False
    stem = words.stem(parts[-1])
    is_heading = len(parts) == 1 and (parts[0] in words.term_headings or stem in words.lexicon.parts_of_documents)
    return roles[-1] in (Role.NOUN, Role.VERB) and not is_heading
