"""Compare the words of a citing sentence with those of the parts of a document."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import pairwise, takewhile
from math import log
from typing import NamedTuple

from coherence_ls.checks.references.outline import DESIGNATED, Outline, Place, Use, Volume
from coherence_ls.extract.lexicon import Role, lexicon
from coherence_ls.extract.references.grammar import grammar
from coherence_ls.model.document import Block, BlockKind
from coherence_ls.model.references import Form, Part
from coherence_ls.readers.memo import BLOCK_SIZE, Memo

Stems = frozenset[str]
_WORD = re.compile(r"[^\W\d_][^\W_]+")
_TITLE_WEIGHT = 2.5  # against a word of the text
_USUAL_LENGTH = 60  # distinct words; in a longer part, each says less


class Fit(NamedTuple):
    score: float
    in_title: float  # the share of the title's words that the topic has
    shared: int  # how many of the topic's words the part has
    is_sole: bool  # no other part has one of them


def stems(text: str, language: str) -> Stems:
    """Of the words that can tell one topic from another."""
    return _STEMMED.get((text, language), len(text))


def _stems(key: tuple[str, str]) -> Stems:
    text, language = key
    return frozenset(filter(None, (_stem(word, language) for word in set(_WORD.findall(text.lower())))))


_STEMMED = Memo(_stems)


@lru_cache(maxsize=30_000)
def _stem(text: str, language: str) -> str:
    word = lexicon(language).word(text)
    return word.stem if word.role in (Role.NOUN, Role.VERB) and word.stem not in _idle(language) else ""


@cache
def _idle(language: str) -> Stems:
    words = grammar(language)
    return frozenset(map(lexicon(language).stem, [*words.words["citing"].split(), *words.parts]))


def topic_of(use: Use, outline: Outline) -> Stems:
    """The citing words, without those that name the cited document."""
    citation, text = use.citation, outline.blocks[use.block].text
    start, end = citation.topic
    for other in use.fellows:
        if other.form in (Form.KEY, Form.NUMBER, *DESIGNATED):
            text = text[: other.start] + " " * (other.end - other.start) + text[other.end :]
    names = " ".join(other.document for other in use.fellows)
    return stems(text[start:end], outline.language) - stems(names, outline.language)


def is_about(use: Use, outline: Outline, places: Sequence[Place]) -> bool:
    """Whether one of these parts has a third of the words of the citing sentence, or one of them in its title."""
    topic = topic_of(use, outline)
    return any(topic & title_of(place) or 3 * len(topic & text_of(place)) >= len(topic) > 0 for place in places)


def title_of(place: Place) -> Stems:
    return stems(place.target.title, place.outline.language)


def text_of(place: Place, end: int | None = None) -> Stems:
    """The words of a part; a table's are those of its cells."""
    blocks, language = place.outline.blocks, place.outline.language
    end = end or place.end
    if place.target.part is Part.TABLE:
        while end < len(blocks) and blocks[end].kind is BlockKind.CELL:
            end += 1
    return _GATHERED.get((tuple(blocks[place.block : end]), language), (end - place.block) * BLOCK_SIZE)


def _gather(key: tuple[tuple[Block, ...], str]) -> Stems:
    blocks, language = key
    return frozenset().union(*(stems(block.text, language) for block in blocks))


_GATHERED = Memo(_gather)


def _own_texts(volume: Volume) -> dict[Place, Stems]:
    """The words of each part, without those of the parts under it."""
    divisions = [place for place in volume.places if place.target.part in (Part.SECTION, Part.ANNEX)]
    following = {place: after.block for place, after in pairwise(divisions)}
    return {place: text_of(place, min(place.end, following.get(place, place.end))) for place in volume.places}


def _having(volume: Volume, stem: str) -> list[Place]:
    return [place for place, text in volume.remembered(_own_texts).items() if stem in text]


class Comparison:
    """How well each part of a document fits a topic. A word that few parts have counts for more."""

    def __init__(self, volume: Volume, topic: Stems) -> None:
        texts, total = volume.remembered(_own_texts), len(volume.places) + 1
        having = {stem: places for stem in sorted(topic) if (places := volume.remembered(_having, stem))}
        self._weights = {stem: log(1 + total / len(places)) / log(1 + total) for stem, places in having.items()}
        self._sole = {stem for stem, places in having.items() if len(places) == 1}
        candidates = {place: texts[place] for places in having.values() for place in places}
        fits = ((self._fit(place, text, len(text)), place) for place, text in candidates.items())
        self._ranking = sorted(fits, key=lambda pair: (-pair[0].score, pair[1].block))

    def rivals(self, part: Part, least: float, outline: Outline, block: int) -> Iterator[tuple[Fit, Place]]:
        """Those that score at least this, best first. The part in which the citation stands is none."""
        for fit, place in takewhile(lambda pair: pair[0].score >= least, self._ranking):
            if place.target.part is part and not place.holds(outline, block):
                yield fit, place

    def cited(self, place: Place) -> Fit:
        """A cited part has the benefit of all that lies under it, and of the titles above it."""
        text, above = text_of(place), place.parent
        while above:
            text, above = text | title_of(above), above.parent
        return self._fit(place, text, 0)

    def _fit(self, place: Place, text: Stems, length: int) -> Fit:
        title = title_of(place)
        dilution = max(length / _USUAL_LENGTH, 1) ** 0.5
        in_title = [weight for stem, weight in self._weights.items() if stem in title]
        in_text = [weight for stem, weight in self._weights.items() if stem in text and stem not in title]
        share = len(in_title) / len(title) if title else 0.0
        score = sum(in_title) * (1 + (_TITLE_WEIGHT - 1) * share) + sum(in_text) / dilution
        return Fit(score, share, len(in_title) + len(in_text), not self._sole.isdisjoint(text))
