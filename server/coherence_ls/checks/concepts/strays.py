"""Pair each name that is hardly used with the established names that it may stand for, and describe each pair."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from coherence_ls.checks.concepts.circle import Circle
from coherence_ls.checks.concepts.inventory import Place
from coherence_ls.checks.concepts.likeness import interchangeable, likeness
from coherence_ls.checks.concepts.phrases import inflect, is_quoted
from coherence_ls.checks.concepts.rivals import rivalries
from coherence_ls.checks.concepts.stretch import core_of
from coherence_ls.extract.concepts.wording import WORD, Wording
from coherence_ls.extract.lexicon import Form, Role
from coherence_ls.model.concepts import Article, Name
from coherence_ls.model.document import BlockKind

_MOST_STRAY_USES = 2
_MOST_COMPARED = 8  # uses of the established name whose surroundings are read
_WINDOW = 70  # characters on each side of a name


class Evidence(NamedTuple):
    """The inputs of the rule base. Each speaks more for one concept as it rises from 0 to 1."""

    likeness: float  # CoTO's consensus
    meaning: float  # the words that differ are near in sense
    nearness: float  # the established name is in the same paragraph, heading or section
    standing: float  # it is defined, a heading, a standard's, or frequent
    novelty: float  # one of the stray's own words occurs nowhere else
    presupposed: float  # the stray is written as if the reader knew it
    monopoly: float  # few other names have the word that the two share
    surroundings: float  # the two stand among the same words


class Stray(NamedTuple):
    place: Place
    name: Name
    core: str  # of the established name
    evidence: Evidence


class Strays:
    def __init__(self, circle: Circle) -> None:
        self.circle, self.own, self.words = circle, circle.own, circle.words
        self.counts = circle.names
        self.defined = {core_of(key) for file in circle.documents for key in file.definitions if " " in key}
        self.repeated = {core for core, count in self.counts.items() if count > 1}

    @cached_property
    def _siblings(self) -> tuple[Counter[str], Counter[str]]:
        """How many names have each modifier, and each head."""
        stems = " ".join(self.counts).split()
        return Counter(stems[::2]), Counter(stems[1::2])

    def __iter__(self) -> Iterator[Stray]:
        established = self.defined.union(self.repeated, self.circle.authority.by_core)
        frequent = {core for core in self.repeated if self.counts[core] > _MOST_STRAY_USES}
        for block, (name, rivals) in rivalries(self.own, established, frequent):
            core = core_of(name.key)
            count = self.counts[core]
            stronger = [rival for rival in rivals if count == 1 or self.counts[rival] > 2 * count]
            if not stronger or count > self.own.name_counts[core] or self._is_accepted(core, name):
                continue
            if count == 1 or self.own.uses(core)[0] == (block, name):
                yield from self._pairs(core, block, name, stronger)

    def uses(self, core: str) -> list[tuple[Place, Name]]:
        files = sorted(self.circle.documents, key=lambda file: file is not self.own)
        return [(file.place(block, name), name) for file in files for block, name in file.uses(core)]

    def is_fixed(self, core: str) -> bool:
        """Whether the writer is held to this name: it is defined, or the project has standards or a glossary."""
        authority = self.circle.authority
        return core in self.defined or bool(authority.by_core or authority.cores)

    def is_new(self, stem: str, place: Place) -> bool:
        """Whether the word with this stem occurs nowhere else in the documents."""
        written = [word for word in place.text.lower().split() if self.words.stem(word) == stem]
        return any(sum(map(self.circle.count_word, _forms(word, self.words))) <= 1 for word in written)

    def is_vetoed(self, place: Place, name: Name, rival: str) -> bool:
        core = core_of(name.key)
        is_own_name = self._is_accepted(core, name) or self._differs_on_purpose(core, name, rival)
        return is_own_name or self._is_told_apart(place, rival)

    def _pairs(self, core: str, block: int, name: Name, rivals: list[str]) -> Iterator[Stray]:
        place = self.own.place(block, name)
        for rival in rivals if not _is_action(place, name) else ():
            reworded = all(map(self._interchangeable, core.split(), rival.split()))
            novelty = self._novelty(place, core, rival)
            if not (reworded or novelty):
                continue
            nearness = self._nearness(block, rival)
            if (
                not (reworded or nearness > 0.5)
                or self._differs_on_purpose(core, name, rival)
                or self._is_told_apart(place, rival)
                or self._names_no_thing(rival)
            ):
                continue
            evidence = Evidence(
                likeness(core, rival, self.words),
                1.0 if reworded else self._meaning(place, core, rival),
                nearness,
                self._standing(rival, self.counts[core]),
                novelty,
                float(name.article is Article.DEFINITE),
                self._monopoly(core, rival),
                self._surroundings(place, core, rival),
            )
            yield Stray(place, name, rival, evidence)

    def _interchangeable(self, one: str, other: str) -> bool:
        return interchangeable(one, other, self.words)

    def _is_accepted(self, core: str, name: Name) -> bool:
        """It is a name in its own right, or no name, or an established one with a word after it."""
        authority, documents = self.circle.authority, self.circle.documents
        if core in self.defined or core in authority.listed or core in authority.cores or core in authority.by_core:
            return True
        if "-" in core:
            return True
        return core_of(name.key.rpartition(" ")[0]) in self.counts or any(core in f.inner_pairs for f in documents)

    def _novelty(self, place: Place, core: str, rival: str) -> float:
        own_stems = set(core.split()) - set(rival.split())
        own_words = [word for word in place.text.lower().split() if self.words.stem(word) in own_stems]
        counts = [sum(map(self.circle.count_word, _forms(word, self.words))) for word in own_words]
        return float(any(count <= self.counts[core] for count in counts))

    def _meaning(self, place: Place, core: str, rival: str) -> float:
        """Where the sense is not known: the same head under another noun may still be the same thing."""
        modifier = place.text.split()[-2 if self.words.head_last else -1]
        return 0.5 if core.split()[1] == rival.split()[1] and not self.words.describes(modifier) else 0.0

    def _differs_on_purpose(self, core: str, name: Name, rival: str) -> bool:
        """An opposite, a clipped word, a property of the thing, or the established name with a word put in."""
        (modifier, head), (other_modifier, other_head) = core.split(), rival.split()
        if self.words.contrast(modifier, other_modifier) or self.words.contrast(head, other_head):
            return True
        if modifier != other_modifier and (
            other_modifier in name.key.split() or modifier in self.words.lexicon.generic
        ):
            return True
        if any(
            a != b and (a.startswith(b) or b.startswith(a)) for a, b in zip(core.split(), rival.split(), strict=True)
        ):
            return True
        unknown = not (self._interchangeable(head, other_head) and self._interchangeable(modifier, other_modifier))
        lexicon = self.words.lexicon
        picks_out = modifier != other_modifier and modifier in lexicon.contrasts  # "upper", of some unnamed "lower"
        is_vague = not lexicon.vague.isdisjoint((head, other_head))
        return (picks_out or is_vague) and (unknown or name.article is not Article.DEFINITE)

    def _is_told_apart(self, place: Place, rival: str) -> bool:
        """The writer sets the two side by side, or says that it is speaking of names."""
        for block, name in self.own.uses(rival):
            if block == place.block:
                between = place.paragraph[min(name.end, place.end) : max(name.start, place.start)]
                if len(between.split()) <= 3 and "." not in between:
                    return True
        around = place.paragraph[max(0, place.start - _WINDOW) : place.end + _WINDOW // 2]
        return bool(self.words.naming.search(around)) or is_quoted(place) or _is_introduced(place)

    def _names_no_thing(self, rival: str) -> bool:
        uses = self.uses(rival)
        return bool(uses) and rival not in self.defined and all(_is_action(*use) for use in uses)

    def _nearness(self, block: int, rival: str) -> float:
        sections = self.own.sections
        blocks = [used for used, _ in self.own.uses(rival)]
        if sections[block] in blocks and self.own.blocks[sections[block]].kind is BlockKind.HEADING:
            return 1.0
        if block in blocks:
            return 0.8
        if any(sections[used] == sections[block] and abs(used - block) < 40 for used in blocks):
            return 0.6
        return 0.3 if blocks else 0.0

    def _standing(self, rival: str, stray_uses: int) -> float:
        count = self.counts.get(rival, 0)
        if rival in self.defined or rival in self.circle.authority.by_core:
            return 1.0 if count else 0.4
        titled = any(place.file.blocks[place.block].kind is BlockKind.HEADING for place, _ in self.uses(rival))
        return round(min(count / stray_uses, 6) / 10 + 0.3 * (titled or rival in self.circle.authority.cores), 2)

    def _monopoly(self, core: str, rival: str) -> float:
        (modifier, head), (with_modifier, with_head) = rival.split(), self._siblings
        siblings = with_modifier[modifier] if core.startswith(f"{modifier} ") else with_head[head]
        return round(2 / max(siblings, 2), 2)

    def _surroundings(self, place: Place, core: str, rival: str) -> float:
        around = _stems_around(place.paragraph, place.start, place.end, self.words) - {*core.split(), *rival.split()}
        shared: set[str] = set()
        for use, _ in self.uses(rival)[:_MOST_COMPARED]:
            if (use.file, use.block) != (place.file, place.block):
                shared |= around & _stems_around(use.paragraph, use.start, use.end, self.words)
        return min(len(shared), 4) / 4


def _is_action(place: Place, name: Name) -> bool:
    """With no determiner, "loading pallets" is something that one does."""
    return not name.article and place.file.words.lexicon.word(place.text.split()[0].lower()).form is Form.GERUND


def _is_introduced(place: Place) -> bool:
    """A name that is highlighted, or is given an acronym, is meant to be new."""
    file = place.file
    if any(mark.start < place.end and place.start < mark.end for mark in file.blocks[place.block].marks):
        return True
    return any(0 < found.short_start - place.end < 4 for found in file.concepts[place.block].abbreviations)


@lru_cache(maxsize=20_000)
def _forms(word: str, words: Wording) -> frozenset[str]:
    return frozenset(inflect(word, plural, words) for plural in (True, False))


@lru_cache(maxsize=1024)
def _stems_around(text: str, start: int, end: int, words: Wording) -> frozenset[str]:
    found = map(words.lexicon.word, WORD.findall(text[max(0, start - _WINDOW) : end + _WINDOW].lower()))
    stems = {word.stem for word in found if word.role in (Role.NOUN, Role.VERB) and word.stem.isalpha()}
    return frozenset(stems - words.lexicon.generic)
