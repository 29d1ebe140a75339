"""Find the open class: a proper name or an identifier that is given as what something is."""

import re
from collections.abc import Iterator
from functools import cache

from coherence_ls.extract.attributes.sentence import QUOTES, Sentence, Stance
from coherence_ls.extract.attributes.vocabulary import vocabulary
from coherence_ls.model.values import Attribute, Operator
from coherence_ls.patterns import either

NAME = "name"
LONGEST_KEY = 8  # tokens

_REST = r"\w*+(?:[.\-]\w++){0,4}+\+{0,2}"
_START = re.compile(r"[A-ZÀ-Þ]|(?<![a-z])[a-z]++[A-Z0-9_]")
_WORD = rf"(?:{_START.pattern}){_REST}"  # "Debian", "ext4", "macOS"
_VERSION = r"\d++(?:\.\d++){0,3}+(?!\w)"  # "22.04"
_NAME = re.compile(rf"{_WORD}(?:\s(?:{_WORD}|{_VERSION})){{0,3}}+")  # "Ubuntu Server 22.04"
_TECHNICAL = re.compile(r"[A-Za-z]++\.?\d|[A-Z]?[a-z]*+[A-Z]{2}")  # "RS256", "H.264", "XFS", "FreeRTOS"


@cache
def name_hint(language: str) -> re.Pattern[str]:
    """Matches in every sentence that gives a name, and in few others."""
    lists = vocabulary(language).lists
    leads = [phrase.split()[-1] for phrase in lists["copulas"] + lists["denials"]] + lists["means"]
    return re.compile(rf"(?::| {either(leads)})\s[\"'“‘`]?(?:{_START.pattern})")


def find_names(sentence: Sentence) -> Iterator[Attribute]:
    starts = {found.start() for found in _START.finditer(sentence.text, sentence.start, sentence.end)}
    for first in [at for at, token in enumerate(sentence.tokens) if at >= 2 and token.start() in starts]:
        if not _may_begin(sentence, first) or not (last := _name_end(sentence, first)):
            continue
        names = [sentence.written(first, last)]
        other = last + sentence.after("alternatives", last)
        if other > last and (end := _name_end(sentence, other)):
            names.append(sentence.written(other, end))
            last = end
        if _is_whole_value(sentence, first, last) and (stance := sentence.stance(first, last)) is not Stance.UNSTATED:
            operator = Operator.NOT if stance is Stance.DENIED else Operator.EQUAL
            yield Attribute(*sentence.span(first, last), operator, NAME, tuple(names))


def _may_begin(sentence: Sentence, first: int) -> bool:
    at = first - (sentence.word(first - 1) in QUOTES)
    if sentence.word(at - 1) == ":":
        return not sentence.is_joined(at) and _is_key(sentence, at - 1)
    if sentence.before("means", at):
        return bool(_TECHNICAL.match(sentence.text, sentence.tokens[first].start()))
    at -= sentence.before("denials", at)
    size = sentence.before("copulas", at) or (at < first and sentence.before("copulas", first))
    return bool(size) and sentence.tokens[at - 1][0].islower()  # not a heading such as "What Is New"


def _is_key(sentence: Sentence, colon: int) -> bool:
    """Whether the sentence begins with a short key that ends at `colon`. "Part 1:" begins a title."""
    if colon > LONGEST_KEY or ":" in sentence.words[:colon]:
        return False
    return not sentence.word(colon - 1).isdigit() and not sentence.before("not_keys", colon)


def _name_end(sentence: Sentence, first: int) -> int:
    """The place after the name that begins at `first`, or 0."""
    if first >= len(sentence.tokens):
        return 0
    found = _NAME.match(sentence.text, sentence.tokens[first].start(), sentence.end)
    if not found or len(found[0]) == 1 or found[0].split()[0] in sentence.vocabulary.lists["not_names"]:
        return 0
    last = first + 1
    while sentence.tokens[last - 1].end() < found.end():
        last += 1
    return last


def _is_whole_value(sentence: Sentence, first: int, last: int) -> bool:
    if ":" in sentence.words[first - 2 : first]:
        return sentence.is_final(last)
    return sentence.is_closed(last)
