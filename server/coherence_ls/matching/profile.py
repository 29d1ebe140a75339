"""A term in the form in which it is compared: what it asks of another, and what it has to offer."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from math import sqrt

from coherence_ls.extract.lexicon import Lexicon
from coherence_ls.matching.weights import WordWeights
from coherence_ls.model.statement import CHANGE, TITLED, Stems, Term

Synonyms = Mapping[str, list[str]]
Weighted = tuple[tuple[str, float], ...]

# How surely a word in each ring describes the value.
SUBJECT, OWNER, QUALIFIER, HEADING, SENTENCE, BACKGROUND = 1.0, 0.9, 0.8, 0.65, 0.6, 0.4
SPREADS = frozenset({CHANGE, "tolerance", "accuracy", "resolution"})
_SYNONYM = 0.95
_SLIGHT = 0.3
_SHORTEST_DENIED = 4  # letters: "unit" and "union" deny nothing
_NONE: frozenset[str] = frozenset()  # shared, since even an empty set is large


class Profile:
    def __init__(self, term: Term, weights: WordWeights, lexicon: Lexicon, synonyms: Synonyms) -> None:
        self.term = term
        subject = [stem for phrase in term.subjects for stem in phrase]
        self.salience: dict[str, float] = {}
        for ring, salience in (
            (term.background, BACKGROUND),
            (term.sentence, SENTENCE),
            (term.heading, HEADING),
            (term.qualifiers, QUALIFIER),
            (term.owner, OWNER),
            (subject, SUBJECT),
        ):
            self.salience.update(dict.fromkeys(ring, salience))
        pairs = {stem: weights.of(stem, lexicon) for stem in self.salience}
        weight = dict(pairs.values())

        def weighted(stems: Iterable[str], ring: float = SUBJECT) -> Weighted:
            return tuple([pairs[stem] for stem in stems if self.salience[stem] <= ring])

        self.subjects = [weighted(_things(phrase, lexicon)) for phrase in term.subjects]
        self.core = weighted(_things((*term.owner, *(term.subjects or [()])[0]), lexicon))
        self.wording = frozenset((*subject, *term.owner, *term.qualifiers, *term.sentence))
        self.headers = [stem for stem in term.owner if stem not in lexicon.vague]
        self.heads = [_head(phrase, lexicon) for phrase in term.subjects]
        self.owner = weighted(term.owner, OWNER)
        self.qualifiers = weighted(term.qualifiers, QUALIFIER)
        self.heading = weighted(term.heading)
        self.sentence = weighted(term.sentence, HEADING)
        near = {stem for stem, salience in self.salience.items() if salience >= SENTENCE and weight[stem] > _SLIGHT}
        self.parts = {part: stem for stem in sorted(near) if len(stem) > 3 for part in _ends(stem)}
        self.phrases = {phrase for phrase in term.compounds if self.salience.get(phrase.split()[0], 0) >= QUALIFIER}
        self.rivals = tuple(weights.of(stem, lexicon) for stem in term.rivals)
        self.vector = {stem: weight[stem] * salience for stem, salience in self.salience.items()}
        self.norm = sqrt(sum(value * value for value in self.vector.values())) or 1.0
        self.offer = _with_equivalents(self.salience, term, synonyms)
        self.contrasts = _contrasts(self.salience, term.compounds, lexicon)
        self.denied = _denied((*subject, *term.owner, *term.qualifiers), self.wording, lexicon)
        self.names_difference = not lexicon.differences.isdisjoint(subject)
        self.is_plain = lexicon.differences.isdisjoint(self.wording) and lexicon.changing.isdisjoint(self.wording)
        self.is_jointly = not lexicon.jointly.isdisjoint(term.qualifiers)
        self.is_singly = not self.is_jointly and not lexicon.singly.isdisjoint(term.qualifiers)
        self.families: dict[str, set[str]] = {}
        for identifier in term.identifiers:
            family, _, member = identifier.partition(" ")
            self.families.setdefault(family, set()).add(member)
        self.named = frozenset([family for family in self.families if not family.startswith(TITLED)]) or _NONE


@lru_cache(maxsize=8192)
def _ends(stem: str) -> tuple[str, str]:
    """Remembered so that profiles share them."""
    return stem[:4], stem[-4:]


def _denied(stems: Stems, wording: frozenset[str], lexicon: Lexicon) -> dict[str, str]:
    """For each word such as "unheated", the one that it denies, unless the term has that too."""
    negated = (stem for stem in stems if stem.startswith(lexicon.negating))
    pairs = ((stem, stem.removeprefix(prefix)) for stem in negated for prefix in lexicon.negating)
    return {stem: plain for stem, plain in pairs if len(plain) >= _SHORTEST_DENIED and plain not in wording}


def _things(phrase: Stems, lexicon: Lexicon) -> Stems:
    """Without the words that name no thing, if any others are left."""
    return tuple(stem for stem in phrase if stem not in lexicon.vague) or phrase


def _head(phrase: tuple[str, ...], lexicon: Lexicon) -> str:
    """The noun that says what kind of thing it is: "gate" in "clear width of the side gate"."""
    return _things(phrase, lexicon)[-1 if lexicon.grammar["head_last"] else 0]


def _with_equivalents(salience: dict[str, float], term: Term, synonyms: Synonyms) -> dict[str, float]:
    offer = dict(salience)
    compounds = {
        compound: min([salience.get(part, HEADING) for part in compound.split()]) for compound in term.compounds
    }
    equivalents = [
        (stem, value * _SYNONYM)
        for phrase, value in (*salience.items(), *compounds.items())
        if phrase in synonyms
        for synonym in synonyms[phrase]
        for stem in synonym.split()
    ]
    for stem, value in equivalents + [(compound.replace(" ", ""), value) for compound, value in compounds.items()]:
        if value > offer.get(stem, 0.0):
            offer[stem] = value
    return offer


def _contrasts(salience: dict[str, float], compounds: Stems, lexicon: Lexicon) -> dict[int, tuple[float, int]]:
    """For each set of opposites that the term draws on: how near its nearest members stand, and which, as bits."""
    found: dict[int, tuple[float, int]] = {}
    phrases = {compound.rpartition(" ")[2]: compound for compound in compounds if compound in lexicon.contrasts}
    for stem, value in salience.items():
        for group, member in lexicon.contrasts.get(phrases.get(stem, stem), ()):
            nearest, members = found.get(group, (0.0, 0))
            if value >= nearest:
                found[group] = value, 1 << member | (members if value == nearest else 0)
    return found
