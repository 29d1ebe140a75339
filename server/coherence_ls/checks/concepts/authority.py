"""The names that are not the documents' to change: the glossary's and the standards'."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from coherence_ls.checks.concepts.inventory import Inventory, Place
from coherence_ls.checks.concepts.stretch import core_of
from coherence_ls.extract.concepts.acronyms import fit_of
from coherence_ls.extract.concepts.wording import WORD, Wording
from coherence_ls.model.concepts import Abbreviation, Fit, GlossaryEntry


class Expansion(NamedTuple):
    short: str
    long: str
    key: str  # the same for expansions that differ only in case, hyphens, endings or small words
    fit: Fit
    short_place: Place | None = None  # None in the glossary
    long_place: Place | None = None


class Defined(NamedTuple):
    term: str
    definition: str
    place: Place | None  # None in the glossary


class Authority:
    def __init__(self, glossary: Sequence[GlossaryEntry], standards: Sequence[Inventory], words: Wording) -> None:
        self.glossary = glossary
        self.standards = standards
        self.words = words

    @cached_property
    def terms(self) -> dict[str, Defined]:
        """By key. The glossary prevails, and then the first standard."""
        found = {key: term for file in reversed(self.standards) for key, term in defined_in(file)}
        return found | {
            self.words.key(entry.term): Defined(entry.term, entry.definition, None) for entry in self.glossary
        }

    @cached_property
    def by_core(self) -> dict[str, Defined]:
        return {core_of(key): term for key, term in self.terms.items() if " " in key}

    @cached_property
    def listed(self) -> set[str]:
        """The cores of all that the glossary allows or forbids."""
        names = (name for entry in self.glossary for name in (entry.term, *entry.synonyms, *entry.forbidden))
        return {core_of(self.words.key(name)) for name in names}

    @cached_property
    def allowed(self) -> set[str]:
        """What the glossary allows, as written but in lower case."""
        return {name.lower() for entry in self.glossary for name in (entry.term, *entry.synonyms)}

    @cached_property
    def preferred(self) -> set[str]:
        return {entry.term.lower() for entry in self.glossary}

    @cached_property
    def forbidden(self) -> list[tuple[str, GlossaryEntry]]:
        """The longest first."""
        pairs = [(name, entry) for entry in self.glossary for name in entry.forbidden if WORD.search(name)]
        return sorted(pairs, key=lambda pair: -len(pair[0]))

    @cached_property
    def cores(self) -> set[str]:
        """Every name that a standard uses."""
        return set().union(*(file.names.keys() | file.inner_pairs.keys() for file in self.standards))

    @cached_property
    def acronyms(self) -> set[str]:
        return set().union(*(file.acronyms for file in self.standards))

    @cached_property
    def expansions(self) -> list[Expansion]:
        listed = [
            Expansion(short, long, expansion_key(long, self.words), Fit.TIGHT)
            for entry in self.glossary
            for short in (entry.term, *entry.synonyms)
            if short[1:] != short[1:].lower() and short.isalnum()
            for long in (entry.term, *entry.synonyms, entry.definition.rstrip("."))
            if " " in long and fit_of(short, long, self.words)
        ]
        return listed + [found for file in self.standards for found in expansions_in(file) if found.fit]

    @cached_property
    def by_short(self) -> dict[str, list[Expansion]]:
        found: dict[str, list[Expansion]] = {}
        for expansion in self.expansions:
            found.setdefault(expansion.short, []).append(expansion)
        return found

    @cached_property
    def by_key(self) -> dict[str, list[Expansion]]:
        found: dict[str, list[Expansion]] = {}
        for expansion in self.expansions:
            found.setdefault(expansion.key, []).append(expansion)
        return found


def defined_in(file: Inventory) -> Iterator[tuple[str, Defined]]:
    for key, (block, definition) in file.definitions.items():
        place = file.place(block, definition)
        yield key, Defined(place.text, file.meaning(block, definition), place)


def expansions_in(file: Inventory) -> list[Expansion]:
    return [_expansion(file, block, found) for block, found in file.abbreviations]


def _expansion(file: Inventory, block: int, found: Abbreviation) -> Expansion:
    short = Place(file, block, found.short_start, found.short_start + len(found.short))
    long_block, start = (block, found.long_start) if found.long_start >= 0 else (block + 1, 0)
    long = Place(file, long_block, start, start + len(found.long))
    return Expansion(found.short, found.long, expansion_key(found.long, file.words), found.fit, short, long)


@lru_cache(maxsize=20_000)
def expansion_key(long: str, words: Wording) -> str:
    parts = (min(word, words.spellings.get(word, word)) for word in WORD.findall(long.lower()))
    return " ".join(words.stem(part) for part in parts if part not in words.small)
