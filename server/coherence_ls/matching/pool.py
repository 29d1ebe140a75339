"""An inverted index of statements, by dimension and word."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache
from itertools import islice
from math import log, sqrt

from msgspec import Struct
from msgspec.structs import astuple

from coherence_ls import knowledge
from coherence_ls.matching.entry import Entry, order
from coherence_ls.matching.profile import SENTENCE, Profile

Key = tuple[str, str, str | float]  # dimension, word, and a path if it is for one file only; for a slip, a number
Postings = dict[Entry, float]

_WHOLE_TERM = "="  # starts a word that stands for a whole subject
_WHOLE_TERM_SAMPLE = 12
_SLIPS = "#"  # the dimension under which quantities are filed by their bare number
_FAMILIES = {dimension: family[0] for family in knowledge.table("slips.toml")["families"] for dimension in family}
_DILUTION = 0.7  # how fast a word loses distinction as more statements share it
_STEP = 1.4  # the factor by which counts are rounded
# A statement is ranked if its score is ample, or else not scant and a fair share of the best. Others never matter.
_SCANT, _AMPLE, _SHARE_OF_BEST = 0.35, 1.5, 0.35
_SLIGHT = 0.2  # the weight of a word that is not worth filing
_RANKED = 32  # enough to fill a shortlist once the vetoes have spoken
_ROUNDING = 1e-9
_MOST_SLIPS = 3
_FAINTEST = 0.5  # the least salience of a word that is looked up


class Hit(Struct, frozen=True, gc=False):
    entry: Entry
    distinction: float  # grows with the shared words that few other statements have
    stranger: bool = False  # nothing connects its document with the asker's


class Ranking(Struct, gc=False):
    hits: list[Hit]  # best first
    worths: dict[str, float]  # what each word that found anything adds to a score, for each unit of its weight
    least: float  # the score that it takes to be among the hits

    def is_upset_by(self, entry: Entry, words: dict[str, float]) -> bool:
        """Whether a statement that now has these words was among the hits, or may be."""
        score = sum([words[word] * self.worths[word] for word in words.keys() & self.worths.keys()])
        return score > self.least - _ROUNDING or entry in [hit.entry for hit in self.hits]


class _Question(Struct, gc=False):
    """All that a ranking takes from its asker."""

    dimension: str
    words: list[str]
    saliences: list[float]
    profile: Profile  # which they were taken from


class Pool:
    """A word that more than `crowd` statements share finds those in the same file only, and then none.

    All is added before the first search. A `LivePool` may change later.
    """

    def __init__(self, crowd: int) -> None:
        self._crowd = crowd
        self._entries: defaultdict[Key, Postings] = defaultdict(dict)
        self._questions: dict[Entry, _Question] = {}
        self._rankings: dict[Entry, Ranking] = {}

    def add(self, entry: Entry) -> None:
        for key, weight in keys_of(entry):
            self._entries[key][entry] = weight

    def forget(self, asker: Entry) -> None:
        self._questions.pop(asker, None)
        self._rankings.pop(asker, None)

    def search(self, asker: Entry, count: int, admits: Callable[[Entry], bool]) -> list[Hit]:
        """The statements of the same dimension that share most with this one."""
        if not self._entries:
            return []
        question = self._questions.get(asker)
        if not question or question.profile is not asker.profile or question.dimension != asker.dimension:
            earlier, question = question, _question(asker)
            if not earlier or astuple(earlier)[:-1] != astuple(question)[:-1]:
                self.forget(asker)
            self._questions[asker] = question
        if asker not in self._rankings:
            self._rankings[asker] = self._rank(asker, question)
        hits = list(islice((hit for hit in self._rankings[asker].hits if admits(hit.entry)), count))
        return hits + self._slips(asker, hits, admits)

    def _rank(self, asker: Entry, question: _Question) -> Ranking:
        worths: dict[str, float] = {}
        scores: dict[Entry, float] = {}
        distinctions: dict[Entry, float] = {}  # squared
        dimension = question.dimension
        for word, salience in zip(question.words, question.saliences, strict=True):
            postings = self._look_up((dimension, word, ""), asker)
            if postings is None:
                postings = self._look_up((dimension, word, asker.path), asker)
            if postings:
                share = salience * salience * distinctness(postings, asker)
                worth = worths[word] = salience + share
                for entry, weight in postings.items():
                    if entry in scores:
                        scores[entry] += weight * worth
                        distinctions[entry] += weight * share
                    else:
                        scores[entry], distinctions[entry] = weight * worth, weight * share
        scores.pop(asker, None)
        top = [0.0, *sorted(scores.values())][-_RANKED:]
        least = max(top[0], min(_SHARE_OF_BEST * top[-1], _AMPLE), _SCANT)
        best = sorted([entry for entry, score in scores.items() if score >= least], key=order)
        best.sort(key=scores.__getitem__, reverse=True)
        return Ranking([Hit(entry, sqrt(distinctions[entry])) for entry in best[:_RANKED]], worths, least)

    def _slips(self, asker: Entry, known: list[Hit], admits: Callable[[Entry], bool]) -> list[Hit]:
        """Statements of the same number in a unit that is easily mistaken for this one."""
        postings = self._look_up(key, asker) if (key := slip_key(asker)) else None
        if not (found := {entry for entry in postings or () if entry.unit != asker.unit}):
            return []
        new = sorted(found.difference([hit.entry for hit in known]), key=order)
        return [Hit(entry, 0.0) for entry in islice(filter(admits, new), _MOST_SLIPS)]

    def _look_up(self, key: Key, asker: Entry) -> Postings | None:
        return self._postings(key)

    def _postings(self, key: Key) -> Postings | None:
        """None if too many statements have the word."""
        entries = self._entries.get(key, {})
        if len(entries) <= self._crowd:
            return entries
        if not key[1].startswith(_WHOLE_TERM):
            return None
        # However often a parameter is stated, each of its values can be found.
        by_value = {entry.statement.text: entry for entry in sorted(entries, key=order)}
        return {entry: entries[entry] for entry in list(by_value.values())[:_WHOLE_TERM_SAMPLE]}


def distinctness(postings: Postings, asker: Entry) -> float:
    """1 for a word that only one other statement has."""
    return _diluted(max(len(postings) - (asker in postings), 1))


@cache
def _diluted(count: int) -> float:
    """In steps, so that one more statement with a common word seldom changes it."""
    return float(round(_STEP ** round(log(count, _STEP))) ** -_DILUTION)


def _question(asker: Entry) -> _Question:
    offer = asker.profile.offer
    words = sorted([word for word, salience in offer.items() if salience >= _FAINTEST])
    saliences = [*map(offer.__getitem__, words), _FAINTEST]
    return _Question(asker.dimension, [*words, _whole_term(asker)], saliences, asker.profile)


def words_of(entry: Entry) -> dict[str, float]:
    """Those under which it is filed, with their weights."""
    salience, vector = entry.profile.salience, entry.profile.vector
    words = {word: weight for word, weight in vector.items() if salience[word] >= SENTENCE and weight >= _SLIGHT}
    return words | {_whole_term(entry): _FAINTEST}


def keys_of(entry: Entry) -> list[tuple[Key, float]]:
    dimension, words = entry.dimension, words_of(entry).items()
    keys: list[tuple[Key, float]] = [((dimension, word, ""), weight) for word, weight in words]
    keys += [((dimension, word, entry.path), weight) for word, weight in words if not word.startswith(_WHOLE_TERM)]
    return [*keys, (slip, 0.0)] if (slip := slip_key(entry)) else keys


def _whole_term(entry: Entry) -> str:
    term = entry.statement.term
    return " ".join((_WHOLE_TERM, term.property, *sorted({stem for phrase in term.subjects for stem in phrase})))


def slip_key(entry: Entry) -> Key | None:
    quantity = entry.statement.quantity
    if quantity and entry.dimension:
        return _SLIPS, _FAMILIES.get(entry.dimension, entry.dimension), quantity.amounts[0].number
    return None


def is_slip(key: Key) -> bool:
    return key[0] == _SLIPS
