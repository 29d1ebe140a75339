"""The words of a text, as questions and passages are compared by them."""

import re
import unicodedata
from functools import lru_cache

from coherence_ls.extract.lexicon import Role, lexicon

_WORD = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_]+")
_ACCENT = re.compile("[\u0300-\u036f]")


def words_of(text: str) -> list[str]:
    return _WORD.findall(unicodedata.normalize("NFC", text).lower())


def unaccented(word: str) -> str:
    return word if word.isascii() else _ACCENT.sub("", unicodedata.normalize("NFD", word))


@lru_cache(maxsize=100_000)
def stem_of(word: str, language: str) -> str:
    """Empty for a word that only holds the sentence together."""
    known = lexicon(language)
    found = known.word(word)
    is_content = found.role in (Role.NOUN, Role.VERB) or (found.role is Role.FILLER and word not in _fillers(language))
    return found.stem if is_content else ""


@lru_cache
def _fillers(language: str) -> frozenset[str]:
    return frozenset(lexicon(language).grammar["roles"]["filler"].split())


@lru_cache(maxsize=4096)  # a heading is asked for by every passage under it
def stems_of(text: str, language: str) -> tuple[str, ...]:
    return tuple(stem for word in words_of(text) if (stem := stem_of(word, language)))


def has_modal(text: str, language: str) -> bool:
    return any(lexicon(language).word(word).role is Role.MODAL for word in words_of(text))
