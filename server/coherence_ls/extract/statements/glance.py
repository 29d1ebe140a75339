"""What a short text says on its own, wherever it stands. Each part is worked out when it is first asked for."""

import re
from functools import cached_property, lru_cache

from coherence_ls.extract.attributes import find_attributes
from coherence_ls.extract.lexicon import Role, lexicon
from coherence_ls.extract.quantities import find_quantities
from coherence_ls.extract.statements.clauses import Clause, Phrase, last_phrase
from coherence_ls.extract.statements.parsing import parse
from coherence_ls.extract.statements.phrases import compounds_of, identifiers_of, names_a_thing, stems_of, written
from coherence_ls.extract.statements.tagging import tokenise
from coherence_ls.extract.statements.tokens import Token
from coherence_ls.model.statement import Stems
from coherence_ls.model.values import Value

_HYPHENATED = re.compile(r"\b\w+-\w+")  # "one-way", whose first part is no noun
_LONGEST_NEIGHBOUR = 400  # characters that are looked at


class Glance:
    """A sentence, a heading or a cell. Offsets count in its own text."""

    def __init__(self, text: str, language: str, header: str) -> None:
        self.text, self.words = text, lexicon(language)
        self.quantities = find_quantities(text, language, header=header)

    @cached_property
    def values(self) -> list[Value]:
        found: list[Value] = [*self.quantities, *find_attributes(self.text, self.words.language)]
        return sorted(found, key=lambda value: value.start)

    @cached_property
    def tokens(self) -> list[Token]:
        return tokenise(self.text, self.quantities, self.words)

    @cached_property
    def clauses(self) -> list[Clause]:
        return parse(self.tokens, self.words)

    @cached_property
    def stems(self) -> Stems:
        return stems_of(self.tokens, self.words)

    @cached_property
    def nouns(self) -> list[str]:
        """As written, in lower case."""
        return [token.lower for token in self.tokens if token.role is Role.NOUN]

    @cached_property
    def compounds(self) -> Stems:
        hyphenated = map(self.words.stem, _HYPHENATED.findall(self.text)) if "-" in self.text else ()
        return (*compounds_of(self.tokens, self.words), *(each for each in hyphenated if each in self.words.contrasts))

    @cached_property
    def identifiers(self) -> Stems:
        return tuple(identifiers_of(self.tokens, self.words))

    @cached_property
    def subjects(self) -> list[Stems]:
        return list(filter(None, (stems_of(phrase, self.words) for phrase in self._subject_phrases)))

    @property
    def label(self) -> str:
        return written(self._subject_phrases[0], self.text) if self._subject_phrases else ""

    @property
    def last_thing(self) -> Stems:
        """Which the next sentence may take up: "…has four trenches. Each is…"."""
        return stems_of(last_phrase(self.tokens), self.words)

    @cached_property
    def _subject_phrases(self) -> list[Phrase]:
        clauses = [clause for clause in self.clauses if not clause.conditional]
        main = next((clause for clause in clauses if clause.predicate is not None and clause.subjects), None)
        if main and main.predicate and not names_a_thing(stems_of(main.subjects[-1], self.words), self.words):
            return [last_phrase(main.tokens)]  # "Table 1 lists the feeders"
        if main:
            return main.subjects
        is_title = all(clause.predicate is None for clause in clauses)  # "Pumps, fans and heaters"
        return [clause.tokens for clause in clauses if is_title and clause.opener is not Role.OPEN]


in_full = lru_cache(maxsize=1024)(Glance)
"""Remembered, since an edit to a heading leaves the sentences under it as they were."""


def glance(text: str, language: str, header: str = "") -> Glance:
    """At the start of a neighbouring text."""
    return in_full(text[:_LONGEST_NEIGHBOUR], language, header)
