"""Rare forms that look like a frequent one: a mistyped acronym, or a long name with one word altered."""

import re
from collections.abc import Iterator
from functools import lru_cache

from coherence_ls.checks.concepts.authority import expansion_key, expansions_in
from coherence_ls.checks.concepts.circle import Circle
from coherence_ls.checks.concepts.inventory import Place
from coherence_ls.checks.concepts.likeness import interchangeable
from coherence_ls.checks.concepts.phrases import as_in_a_sentence, inflect, is_quoted
from coherence_ls.checks.concepts.report import DOUBTFUL, LIKELY
from coherence_ls.checks.concepts.stretch import core_of
from coherence_ls.checks.concepts.variants import Variant
from coherence_ls.model.concepts import Fit

_FREQUENT = 4
_CONSTANT_FREQUENT = 10


def mistyped_acronyms(circle: Circle) -> Iterator[Variant]:
    frequent = {short for short, count in circle.acronyms.items() if count >= _FREQUENT}
    constants = sorted(
        short for short in frequent if "_" in short and circle.count_acronym(short) >= _CONSTANT_FREQUENT
    )
    for short in circle.own.acronyms if frequent else ():
        if len(short) < 3 or circle.count_acronym(short) > (2 if "_" in short else 1) or _is_known(short, circle):
            continue
        meant = sorted(frequent & _transpositions(short)) or [each for each in constants if _garbles(short, each)]
        if meant:
            best = max(meant, key=circle.count_acronym)
            use = next(circle.own.acronym_places(short))
            source = next(place for file in (circle.own, *circle.documents) for place in file.acronym_places(best))
            sure = len(short) > 3 or (best in circle.expanded and best not in use.paragraph)
            yield Variant(use, best, source, LIKELY if sure else DOUBTFUL, "looks like a slip for")


def _is_known(short: str, circle: Circle) -> bool:
    if short in circle.expanded or short in circle.words.known_acronyms or short in circle.authority.acronyms:
        return True
    return short.lower() in circle.authority.allowed or circle.count_word(short.lower()) > circle.count_acronym(short)


@lru_cache(maxsize=4096)
def _transpositions(short: str) -> frozenset[str]:
    swaps = (index for index in range(len(short) - 1) if short[index : index + 2].isalpha())
    return frozenset(short[:index] + short[index + 1] + short[index] + short[index + 2 :] for index in swaps)


def _garbles(rare: str, frequent: str) -> bool:
    """A constant without one of its middle parts, or with a few more letters on its last."""
    parts = frequent.split("_")
    if rare.startswith(frequent):
        return rare[len(frequent) :].isalpha() and 2 <= len(rare) - len(frequent) <= len(parts[-1])
    return any(rare.split("_") == parts[:index] + parts[index + 1 :] for index in range(1, len(parts) - 1))


def altered_names(circle: Circle) -> Iterator[Variant]:
    """Names of three words or more, which are set phrases: an outer word is replaced, or two have changed places."""
    established = _long_names(circle)
    for key, uses in circle.own.long_names.items() if established else ():
        stems = key.split()
        rivals = established.get((len(stems), stems[-1]))
        if not rivals or key in rivals or sum(len(file.long_names.get(key, ())) for file in circle.documents) > 1:
            continue
        place = circle.own.place(*uses[0])
        if is_quoted(place) or circle.defines(key) or place.text.lower() in circle.authority.allowed:
            continue
        for rival, (name, source, abbreviated) in rivals.items():
            if confidence := _alteration(place, stems, rival.split(), abbreviated, circle):
                yield Variant(place, inflect(name, False, circle.words), source, confidence)
                break


def _long_names(circle: Circle) -> dict[tuple[int, str], dict[str, tuple[str, Place | None, bool]]]:
    """By length and head, then by key: the name, where it is written, and whether it has an acronym."""
    found: dict[str, tuple[str, Place | None, bool]] = {}
    for file in circle.documents:
        keys = [key for key, uses in file.long_names.items() if len(uses) > 2 or key in file.definitions]
        for key in sorted(keys, key=lambda key: file.place(*file.uses(core_of(key))[0]).order):
            place = file.place(*file.long_names[key][0])
            found.setdefault(key, (as_in_a_sentence(place), place, False))
    for entry in circle.authority.glossary:
        found[circle.words.key(entry.term)] = (entry.term, None, False)
    for file in circle.documents:
        for expansion in expansions_in(file):
            if expansion.fit is Fit.TIGHT and re.fullmatch(r"\w+(?: \w+){2,}", expansion.long):
                found[circle.words.key(expansion.long)] = (expansion.long, expansion.long_place, True)
    grouped: dict[tuple[int, str], dict[str, tuple[str, Place | None, bool]]] = {}
    for key, name in found.items():
        grouped.setdefault((key.count(" ") + 1, key.rpartition(" ")[2]), {})[key] = name
    return grouped


def _alteration(place: Place, stems: list[str], rival: list[str], abbreviated: bool, circle: Circle) -> float:
    words = circle.words
    if expansion_key(place.text, words) in circle.authority.by_key:
        return 0.0
    if sorted(stems) == sorted(rival):
        return LIKELY
    changed = [(one, other) for one, other in zip(stems, rival, strict=True) if one != other]
    if len(changed) != 1 or words.contrast(*changed[0]):
        return 0.0
    one, other = changed[0]
    if abbreviated and one[0] == other[0] and one[:4] != other[:4] and place.text.istitle():
        return LIKELY  # it would have the same acronym
    return DOUBTFUL if interchangeable(one, other, words) else 0.0
