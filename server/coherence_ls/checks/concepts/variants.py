"""Names that differ in their words: those that the rule base picks out, and those tied to one identifier."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from coherence_ls.checks.concepts.authority import defined_in
from coherence_ls.checks.concepts.circle import Circle
from coherence_ls.checks.concepts.echoes import echoes
from coherence_ls.checks.concepts.inventory import Place
from coherence_ls.checks.concepts.phrases import as_in_a_sentence, inflect
from coherence_ls.checks.concepts.report import DOUBTFUL, LIKELY
from coherence_ls.checks.concepts.strays import Stray, Strays
from coherence_ls.checks.concepts.stretch import core_of
from coherence_ls.checks.severity import severity_of
from coherence_ls.extract.lexicon import Form


class Variant(NamedTuple):
    place: Place
    name: str  # what should stand there
    source: Place | None  # where that is written; None for the glossary
    confidence: float
    relation: str = "seems to mean what is called"
    safe: bool = False
    uses: Sequence[Place] = ()  # all that are wrong in this way, if they are known already


def reworded_names(circle: Circle) -> Iterator[Variant]:
    strays = Strays(circle)
    for _, pairs in groupby(strays, key=lambda stray: stray.place):
        from coherence_ls.checks.concepts.decision import probability  # needs numpy

        best = max(pairs, key=lambda stray: probability(stray.evidence))
        confidence = probability(best.evidence)
        # An unrelated head mostly names another thing. In free prose, so does an unrelated modifier.
        if not best.evidence.meaning or (best.evidence.meaning < 1 and not strays.is_fixed(best.core)):
            confidence = min(confidence, DOUBTFUL)
        if severity_of(confidence):
            name, source = _established(best.core, strays)
            yield Variant(_replaced_words(best, name, circle), name, source, confidence)
    for place, core in echoes(strays):
        yield Variant(place, *_established(core, strays), LIKELY)


def _established(core: str, strays: Strays) -> tuple[str, Place | None]:
    """The name in full: as the glossary has it, as it is defined, or as it is most often written."""
    circle = strays.circle
    own = (term for file in circle.documents for key, term in defined_in(file) if core_of(key) == core)
    if term := circle.authority.by_core.get(core) or next(own, None):
        return as_in_a_sentence(term.place) if term.place else term.term, term.place
    uses = strays.uses(core)
    keys = [name.key.split() for _, name in uses]
    endings = Counter(tuple(key[start:]) for key in keys for start in range(len(key) - 1))
    usual = max((ending for ending, count in endings.items() if 2 * count > len(uses)), key=len)
    places = [_nearest_head(place, len(usual)) for place, name in uses if name.key.endswith(" ".join(usual))]
    written = Counter(inflect(as_in_a_sentence(place), False, circle.words) for place in places)
    return written.most_common(1)[0][0], places[0]


def _nearest_head(place: Place, count: int) -> Place:
    """The head of a name and the modifiers next to it: `count` words in all, beside the small ones."""
    words, parts = place.file.words, place.text.split(" ")
    full = [index for index, part in enumerate(parts) if part.lower() not in words.small]
    count = min(count, len(full))
    if words.head_last:
        return place._replace(start=place.end - len(" ".join(parts[full[-count] :])))
    return place._replace(end=place.start + len(" ".join(parts[: full[count - 1] + 1])))


def _replaced_words(stray: Stray, name: str, circle: Circle) -> Place:
    """The core, and any outer words that would be left over from the stray or written twice."""
    stems, wanted = stray.name.key.split(), circle.words.key(name).split()
    shared = [len(stems) - index for index, stem in enumerate(stems) if stem in wanted]
    described = circle.words.lexicon.word(stray.place.text.split()[0].lower()).form is Form.PARTICIPLE
    whole = stray.place.text.istitle() and not described
    return _nearest_head(stray.place, len(stems) if whole else max([2, *shared]))


def tied_names(circle: Circle) -> Iterator[Variant]:
    """Of two names for one identifier, the one that the documents use less."""
    for block, tie in circle.own.ties:
        rivals = [
            (file.place(other_block, other.name), other.name.key)
            for file in circle.documents
            for other_block, other in file.ties
            if other.identifier == tie.identifier
        ]
        place = circle.own.place(block, tie.name)
        best, key = min(rivals, key=lambda rival: (_lack_of_standing(rival[1], circle), rival[0].order))
        stems, other_stems = set(tie.name.key.split()), set(key.split())
        if core_of(key) == core_of(tie.name.key) or stems <= other_stems or other_stems <= stems:
            continue
        is_range = not place.start and not best.start and place.file is best.file  # a list of products of one type
        if core_of(tie.name.key) not in circle.authority.listed and not is_range:
            outnumbered = _lack_of_standing(key, circle) < _lack_of_standing(tie.name.key, circle)
            sure = outnumbered or (place.text.istitle() and best.text.istitle())
            relation = f"names {tie.identifier}, which is"
            yield Variant(place, as_in_a_sentence(best), best, LIKELY if sure else DOUBTFUL, relation)


def _lack_of_standing(key: str, circle: Circle) -> tuple[bool, bool, int]:
    uses = circle.names[core_of(key)]
    return key not in circle.authority.terms, not circle.defines(key), -uses
