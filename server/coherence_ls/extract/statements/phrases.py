"""Turn tokens into what a term holds: stems, compounds and identifiers."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby, pairwise
from operator import attrgetter

from coherence_ls.extract.lexicon import Lexicon, Role
from coherence_ls.extract.statements.tokens import Token
from coherence_ls.model.statement import Stems

_DESIGNATION = re.compile(r"[A-Z][A-Za-z]*-?\d\w*")  # PX-10, F3
_ROLE = attrgetter("role")
_RATINGS = ("IP", "IK")
_MEANINGFUL = frozenset({Role.NOUN, Role.VERB, Role.CUE})
_NAMING = frozenset({Role.NOUN, Role.NUMBER})
_NAME_LIST = frozenset({Role.NUMBER, Role.COMMA, Role.COORDINATOR})


def stems_of(tokens: Iterable[Token], lexicon: Lexicon) -> Stems:
    """The words that carry meaning, once each. Prepositions count where they contrast: "above", "below"."""
    placing = lexicon.placing
    return joined([t.stems for t in tokens if t.role in _MEANINGFUL or (t.stems and t.stems[0] in placing)])


def joined(groups: Iterable[Iterable[str]]) -> Stems:
    return tuple(dict.fromkeys(chain.from_iterable(groups)))


def names_a_thing(stems: Stems, lexicon: Lexicon) -> bool:
    """Whether a phrase is more than a property or a generic word."""
    return not lexicon.vague.issuperset(stems)


def names_property(tokens: Iterable[Token], lexicon: Lexicon) -> bool:
    return any(token.lower in lexicon.property_nouns for token in tokens)


def compounds_of(tokens: Sequence[Token], lexicon: Lexicon) -> Iterator[str]:
    runs = [list(run) for role, run in groupby(tokens, _ROLE) if role is Role.NOUN]
    for run in runs:
        for first, second in pairwise(run):
            yield f"{first.stems[-1]} {second.stems[0]}"
    for run in runs:
        if 3 <= len(run) <= 5:
            yield " ".join(stem for token in run for stem in token.stems)
            yield lexicon.word("".join(token.text[0] for token in run).lower()).stem


def identifiers_of(tokens: Sequence[Token], lexicon: Lexicon) -> Iterator[str]:
    """Each as its family, a space, and the member: "px 10", "room 12"."""
    if all(token.text.isalpha() and token.stems for token in tokens if token.role in _NAMING):
        return
    family = ""
    cited = {token.end + 1 for token in tokens if token.stems and token.stems[-1] in lexicon.parts_of_documents}
    for token in tokens:
        if token.start in cited or token.text in _RATINGS:  # "Table A3", "ITC-BT-09", "IP 44"
            family = ""
        elif token.role is Role.NUMBER and family:
            yield f"{family} {token.lower}"
        elif token.role is Role.NOUN and _DESIGNATION.fullmatch(token.text):
            letters = re.match(r"[A-Za-z]+", token.text)
            assert letters
            family = ""
            if letters[0].lower() not in lexicon.parts_of_documents and letters[0] not in _RATINGS:
                yield f"{letters[0].lower()} {token.text[letters.end() :].lstrip('-').rstrip('s').lower()}"
        elif token.role not in _NAME_LIST:
            names = (
                token.role is Role.NOUN and len(token.text) > 1 and token.stems[-1] not in lexicon.parts_of_documents
            )
            family = token.stems[-1] if names else ""


def written(tokens: Sequence[Token], text: str) -> str:
    """A phrase as it can stand in the middle of a sentence."""
    words = [token.text for token in tokens]
    for index in range(1, len(tokens)):
        words[index] = ("-" if text[tokens[index - 1].end : tokens[index].start] == "-" else " ") + words[index]
    phrase = "".join(words)
    return phrase[0].lower() + phrase[1:] if phrase[1:2].islower() and phrase[1:].islower() else phrase
