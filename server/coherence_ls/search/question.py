"""What a question asks for: its key words, and the kind of value that would answer it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from coherence_ls import knowledge
from coherence_ls.extract.lexicon import lexicon
from coherence_ls.model.values import Operator
from coherence_ls.search.words import stem_of, stems_of, unaccented, words_of

ANY, COUNT = "any", "count"
_SYNONYM, _MISSPELT, _RELATIVE = 0.7, 0.8, 0.5  # what such a word counts for, against the word itself
_GENERIC, _ASKED = 0.45, 0.5  # the importance of a word that names nothing, and of the "wide" of "how wide"
_ONE_TYPO, _TWO_TYPOS = 5, 9  # the shortest words in which they are forgiven
_SHORTEST_ROOT = 5
_LONGEST_FORM = 3
_MOST_WORDS = 60
_LIMITS = {"least": (Operator.AT_LEAST, Operator.ABOVE), "most": (Operator.AT_MOST, Operator.BELOW)}


class Keyword(NamedTuple):
    stem: str
    forms: dict[str, float]  # the stems that may stand for it, and what each counts for; a phrase has spaces
    importance: float = 1.0


@dataclass
class Question:
    keywords: list[Keyword] = field(default_factory=list)
    properties: set[str] = field(default_factory=set)  # names in `properties.toml`, or ANY
    dimensions: set[str] = field(default_factory=set)
    counted: str = ""  # the stem after "how many"
    operators: set[Operator] = field(default_factory=set)


class Interpreter:
    """Reads questions in one language, against the words that the project has."""

    def __init__(self, language: str, spellings: Mapping[str, str], synonyms: Sequence[Sequence[str]]) -> None:
        self._language, self._spellings = language, spellings
        self._lexicon = known = lexicon(language)
        self._stems = set(spellings.values())
        self._phrasing = knowledge.table(f"{language}/questions.toml")
        groups = [*(line.split(",") for line in self._phrasing["everyday"].strip().split("\n")), *synonyms]
        self._synonyms = known.synonyms | known.equivalents(groups, known.synonyms)
        self._properties = knowledge.table(f"{language}/properties.toml")

    def read(self, text: str) -> Question:
        question, words = Question(), words_of(text)[:_MOST_WORDS]
        rest = self._take_form(words, question)
        for limit, operators in _LIMITS.items():
            if any(self._is(limit, word) for word in rest):
                question.operators.update(operators, [Operator.RANGE])
        if question.properties <= {ANY}:
            self._take_property(rest, question)
        rest = [word for word in rest if not any(self._is(kind, word) for kind in ("idle", *_LIMITS))]
        keywords = {word: self._keyword(word) for word in rest if stem_of(word, self._language)}
        self._join_neighbours(rest, keywords)
        question.keywords += {keyword.stem: keyword for keyword in keywords.values()}.values()
        for name in question.properties - {ANY}:
            question.dimensions.update(self._properties[name]["dimensions"])
        return question

    def _is(self, kind: str, word: str) -> bool:
        return unaccented(word) in self._phrasing[kind].split()

    def _take_form(self, words: list[str], question: Question) -> list[str]:
        """Note what "how wide" asks for, and give the other words."""
        for start in range(len(words)):
            for end in range(start + _LONGEST_FORM, start, -1):
                if names := self._asked_by(words[start:end]):
                    question.properties.update(names)
                    if COUNT in names:
                        question.counted = self._lexicon.stem("".join(words[end : end + 1]))
                    elif ANY not in names:
                        question.keywords.append(self._property_keyword(words[start:end][-1], names))
                    return words[:start] + words[end:]
        return words

    def _asked_by(self, phrase: list[str]) -> list[str]:
        if names := self._phrasing["forms"].get(unaccented(" ".join(phrase))):
            return list(names)
        if len(phrase) == 2 and self._is("degree", phrase[0]):
            return [found.name for found in self._lexicon.property_cues.get(self._lexicon.stem(phrase[1]), ())]
        return []

    def _property_keyword(self, cue: str, names: Sequence[str]) -> Keyword:
        stem = self._lexicon.stem(cue)
        nouns = (self._lexicon.stem(self._lexicon.property_label(name)) for name in names)
        return Keyword(stem, dict.fromkeys((stem, *nouns), 1.0), _ASKED)

    def _take_property(self, words: list[str], question: Question) -> None:
        """The first that is named: "what is the width of…", "the steepest…"."""
        for word in words:
            is_superlative = any(self._is(limit, word) for limit in _LIMITS)
            cued = self._lexicon.property_cues.get(self._lexicon.stem(word)) if is_superlative else None
            if found := cued or self._lexicon.property_nouns.get(word):
                question.properties.update(each.name for each in found)
                return

    def _keyword(self, word: str) -> Keyword:
        stem = stem_of(word, self._language)
        if stem not in self._stems:
            stem = self._spellings.get(unaccented(word), stem)
        forms = dict.fromkeys(self._relatives(stem), _RELATIVE)
        for found in self._lexicon.property_nouns.get(word, ()):
            entry = self._properties[found.name]
            for other in (*entry["nouns"][:1], *entry["cues"][:1]):
                forms.update(dict.fromkeys(stems_of(other, self._language), _RELATIVE))
        forms.update(dict.fromkeys(self._synonyms.get(stem, ()), _SYNONYM))
        if stem not in self._stems and stem not in self._synonyms and (meant := self._corrected(word)):
            forms[meant] = _MISSPELT
        return Keyword(stem, forms | {stem: 1.0}, _GENERIC if stem in self._lexicon.generic else 1.0)

    def _relatives(self, stem: str) -> list[str]:
        """Longer and shorter words of one root, which the stemmer keeps apart: "transmit" and "transmitter"."""
        if len(stem) < _SHORTEST_ROOT or not stem.isalpha():
            return []
        shorter = [stem[:end] for end in range(_SHORTEST_ROOT, len(stem))]
        return sorted({other for other in self._stems if other.startswith(stem)} | self._stems.intersection(shorter))

    def _corrected(self, word: str) -> str:
        if len(word) < _ONE_TYPO or not word.isalpha():
            return ""
        word = unaccented(word)
        alike = sorted(other for other in self._spellings if other[0] == word[0])
        found = process.extractOne(word, alike, scorer=OSA.distance, score_cutoff=1 + (len(word) >= _TWO_TYPOS))
        return self._spellings[found[0]] if found else ""

    def _join_neighbours(self, words: list[str], keywords: dict[str, Keyword]) -> None:
        """Two words may be written as one ("hand rail"), or have one synonym; and one may be written as two."""
        for pair in pairwise(words):
            forms = dict.fromkeys(self._synonyms.get(self._lexicon.stem(" ".join(pair)), ()), _SYNONYM)
            if joined := self._spellings.get("".join(pair)):
                forms[joined] = 1.0
            for word in keywords.keys() & pair:
                keywords[word].forms.update(forms)
        for word, keyword in keywords.items():
            for cut in range(3, len(word) - 2) if keyword.stem not in self._stems else ():
                if word[:cut] in self._spellings and word[cut:] in self._spellings:
                    keyword.forms[f"{self._spellings[word[:cut]]} {self._spellings[word[cut:]]}"] = _SYNONYM
