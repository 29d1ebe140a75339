"""Split a block's text into sentences."""

import re
from functools import cache

from coherence_ls import knowledge
from coherence_ls.model.document import PLACEHOLDER

# A stop, any closing quotes, brackets or footnote marks, and a space
_STOP = re.compile(rf"[.!?][\"'”’)\]{PLACEHOLDER}]{{0,4}} +(?=\S)")
_CAPITALISED_WORD = re.compile(r"[\"“‘¿¡]?(?:[A-ZÀ-Þ][a-zß-ÿ]|[AI] [a-z])")
_IDENTIFIER = re.compile(r"[a-z]+[_A-Z]")  # max_size, iPhone
_LONGEST_ABBREVIATION = 12


def sentences(text: str, language: str) -> list[tuple[int, int]]:
    """The start and end of each sentence, its closing stop included."""
    found = []
    start = len(text) - len(text.lstrip())
    for stop in _STOP.finditer(text):
        if _ends_sentence(text, start, stop, language):
            found.append((start, stop.start() + len(stop[0].rstrip())))
            start = stop.end()
    end = len(text.rstrip())
    if start < end:
        found.append((start, end))
    return found


def last_sentence(text: str, language: str) -> str:
    for stop in reversed(list(_STOP.finditer(text))):
        if _ends_sentence(text, 0, stop, language):
            return text[stop.end() :]
    return text


def _ends_sentence(text: str, start: int, stop: re.Match[str], language: str) -> bool:
    position, following = stop.span()
    if text[following].islower() and not _IDENTIFIER.match(text, following):
        return False
    if text[position] != ".":
        return True
    before = text[max(start, position - _LONGEST_ABBREVIATION) : position]
    word = before.rpartition(" ")[2].lstrip("([\"“'0123456789-/")
    inner, open_ended = _abbreviations(language)
    if word in inner:
        return False
    if word in open_ended:
        return _CAPITALISED_WORD.match(text, following) is not None
    is_item_number = position - start <= 2 and before.isalnum() and not before.istitle()
    return not is_item_number


@cache
def _abbreviations(language: str) -> tuple[frozenset[str], frozenset[str]]:
    table = knowledge.table(f"{language}/structure.toml")["abbreviations"]
    inner = frozenset(form for word in table["inner"] for form in (word, word.capitalize()))
    return inner, frozenset(form for word in table["open"] for form in (word, word.capitalize(), word.upper()))
