"""Find the word that says which of a kind is meant: "in standby mode", "en modo reposo"."""

from collections.abc import Iterator

from coherence_ls.extract.attributes.names import NAME
from coherence_ls.extract.attributes.sentence import QUOTES, Sentence, Stance
from coherence_ls.model.values import Attribute, Operator

_OPENING = 3  # "[In the standby] mode, …" is a circumstance
_NOT_KINDS = ("not_kinds", "articles", "closers", "not_nouns", "introducers", "copulas", "negations")


def find_slots(sentence: Sentence) -> Iterator[Attribute]:
    slots = sentence.vocabulary.slots
    for noun, word in enumerate(sentence.words):
        if word in slots and noun > _OPENING and (found := _filler(sentence, noun)):
            yield found


def _filler(sentence: Sentence, noun: int) -> Attribute | None:
    step = -1 if sentence.vocabulary.adjective_first else 1
    at = noun + step * (1 + (sentence.word(noun + step) in QUOTES))
    first, last = min(at, noun), max(at, noun) + 1
    word = sentence.word(at)
    if len(word) < 3 or not word.isalpha() or any(sentence.after(role, at) for role in _NOT_KINDS):
        return None
    if sentence.is_joined(noun) or not sentence.is_closed(last) or not sentence.is_introduced(first):
        return None
    if (stance := sentence.stance(first, last)) is Stance.UNSTATED:
        return None
    operator = Operator.NOT if stance is Stance.DENIED else Operator.EQUAL
    dimension = f"{sentence.words[noun]}-{NAME}"
    return Attribute(*sentence.span(at, at + 1), operator, dimension, (sentence.written(at, at + 1),))
