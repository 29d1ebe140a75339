"""Turn tokens into what a term holds: stems, compounds and identifiers."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise

from coherence_ls.extract.lexicon import Lexicon, Role
from coherence_ls.extract.statements.tokens import Token
from coherence_ls.model.statement import Stems

_DESIGNATION = re.compile(r"[A-Z][A-Za-z]*-?\d\w*")  # PX-10, F3
_RATINGS = ("IP", "IK")
_NAME_LIST = frozenset({Role.NUMBER, Role.COMMA, Role.COORDINATOR})


def stems_of(tokens: Iterable[Token], lexicon: Lexicon) -> Stems:
    """The words that carry meaning, once each. Prepositions count where they contrast: "above", "below"."""
    return tuple(
        dict.fromkeys(
            stem
            for token in tokens
            if token.role in (Role.NOUN, Role.VERB, Role.CUE) or (token.stems and token.stems[0] in lexicon.placing)
            for stem in token.stems
        )
    )


def joined(groups: Iterable[Iterable[str]]) -> Stems:
    return tuple(dict.fromkeys(stem for group in groups for stem in group))


def names_a_thing(stems: Stems, lexicon: Lexicon) -> bool:
    """Whether a phrase is more than a property or a generic word."""
    return not lexicon.vague.issuperset(stems)


def names_property(tokens: Iterable[Token], lexicon: Lexicon) -> bool:
    return any(token.text.lower() in lexicon.property_nouns for token in tokens)


def compounds_of(tokens: Sequence[Token], lexicon: Lexicon) -> Iterator[str]:
    for first, second in pairwise(tokens):
        if first.role is Role.NOUN and second.role is Role.NOUN:
            yield f"{first.stems[-1]} {second.stems[0]}"
    for is_noun, group in groupby(tokens, lambda token: token.role is Role.NOUN):
        run = list(group) if is_noun else []
        if 3 <= len(run) <= 5:
            yield " ".join(stem for token in run for stem in token.stems)
            yield lexicon.word("".join(token.text[0] for token in run).lower()).stem


def identifiers_of(tokens: Sequence[Token], lexicon: Lexicon) -> Iterator[str]:
    """Each as its family, a space, and the member: "px 10", "room 12"."""
    family = ""
    cited = {token.end + 1 for token in tokens if token.stems and token.stems[-1] in lexicon.parts_of_documents}
    for token in tokens:
        if token.start in cited or token.text in _RATINGS:  # "Table A3", "ITC-BT-09", "IP 44"
            family = ""
        elif token.role is Role.NUMBER and family:
            yield f"{family} {token.text.lower()}"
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
