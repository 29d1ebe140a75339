"""Draft a glossary from what the documents define, abbreviate and often name."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from coherence_ls.checks.concepts.authority import defined_in, expansions_in
from coherence_ls.checks.concepts.inventory import Inventory
from coherence_ls.checks.concepts.phrases import as_in_a_sentence, inflect
from coherence_ls.extract.sentences import sentences
from coherence_ls.model.concepts import Fit, GlossaryEntry


def draft(files: Sequence[Inventory], kept: Sequence[GlossaryEntry], fewest_uses: int) -> list[GlossaryEntry]:
    """The entries that are kept, untouched, and then the new ones in alphabetical order."""
    listed = {name.lower() for entry in kept for name in (entry.term, *entry.synonyms, *entry.forbidden)}
    found: dict[str, GlossaryEntry] = {}
    for key, entry in (*_defined(files), *_abbreviated(files), *_frequent(files, fewest_uses)):
        first = found.setdefault(key, entry)
        found[key] = replace(first, synonyms=first.synonyms or entry.synonyms)
    new = [entry for entry in found.values() if entry.term.lower() not in listed]
    return [*kept, *sorted(new, key=lambda entry: entry.term.lower())]


def _defined(files: Sequence[Inventory]) -> Iterator[tuple[str, GlossaryEntry]]:
    for file in files:
        expanded = {found.short for _, found in file.abbreviations if found.fit is Fit.TIGHT}
        for key, term in defined_in(file):
            if term.place and term.term not in expanded:
                ends = [end for _, end in sentences(term.definition, file.source.facts.language)]
                yield (
                    key,
                    GlossaryEntry(as_in_a_sentence(term.place), definition=term.definition[: min(ends, default=0)]),
                )


def _abbreviated(files: Sequence[Inventory]) -> Iterator[tuple[str, GlossaryEntry]]:
    """One expansion for each acronym and the reverse, so that a conflict is not made a rule."""
    found = [(file, each) for file in files for each in expansions_in(file) if each.fit is Fit.TIGHT]
    counts = Counter((each.short, each.key) for _, each in found)
    uses = {short: sum(len(file.acronyms.get(short, ())) for file in files) for short, _ in counts}
    taken: set[str] = set()
    for file, each in sorted(found, key=lambda pair: (-counts[pair[1].short, pair[1].key], -uses[pair[1].short])):
        if each.long_place and taken.isdisjoint((each.short, each.key)):
            taken.update((each.short, each.key))
            term = inflect(as_in_a_sentence(each.long_place), False, file.words)
            yield file.words.key(term), GlossaryEntry(term, (each.short,))


def _frequent(files: Sequence[Inventory], fewest_uses: int) -> Iterator[tuple[str, GlossaryEntry]]:
    forms: dict[str, Counter[str]] = {}
    for file in files:
        for uses in file.names.values():
            for block, name in uses:
                if file.words.lexicon.generic.isdisjoint(name.key.split()):
                    written = inflect(as_in_a_sentence(file.place(block, name)), False, file.words)
                    forms.setdefault(name.key, Counter())[written] += 1
    for key, counts in forms.items():
        if counts.total() >= fewest_uses:
            yield key, GlossaryEntry(counts.most_common(1)[0][0])
