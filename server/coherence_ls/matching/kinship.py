"""Tell whether two documents describe the same thing, or only use the same words."""

from collections import Counter, defaultdict
from enum import Enum
from functools import lru_cache
from posixpath import basename, dirname, splitext
from typing import NamedTuple

from coherence_ls.extract.lexicon import lexicon
from coherence_ls.model.document import BlockKind, MarkKind
from coherence_ls.model.facts import Facts

_SMALL = 12  # documents; so few in one place are taken to belong together
_FEWEST_SHARED_HEADINGS = 3


class Kinship(Enum):
    KIN = "kin"
    STRANGERS = "strangers"  # two pages of a large tree that nothing connects
    VARIANTS = "variants"  # written to one outline: two models, two releases, two proposals


class Outline(NamedTuple):
    name: str
    title: frozenset[str]
    headings: frozenset[str]
    links: frozenset[str]  # the files that it links to, without folder or suffix


def outline(facts: Facts, name: str) -> Outline:
    blocks, words = facts.document.blocks, lexicon(facts.language)
    heading, link = BlockKind.HEADING, MarkKind.LINK  # looking one up takes longer than the rest of a loop
    title, *headings = [block.text.lower() for block in blocks if block.kind is heading] or [""]
    targets = {mark.target for block in blocks if block.marks for mark in block.marks if mark.kind is link}
    links = frozenset(_bare(target.partition("#")[0]) for target in targets if "://" not in target)
    stems = {word.stem for word in map(words.word, title.replace(":", " ").split()) if word.role == "noun"}
    return Outline(name, frozenset(stems - words.vague), frozenset(headings), links)


class Family:
    """The kinship of each pair of documents that has been asked about."""

    def __init__(self) -> None:
        self._outlines: dict[str, Outline] = {}
        self._folders: Counter[str] = Counter()
        self._known: defaultdict[str, dict[str, Kinship]] = defaultdict(dict)

    def of(self, one: str, other: str) -> Kinship:
        known = self._known[one]
        if other not in known:
            known[other] = self._known[other][one] = self._kinship(one, other)
        return known[other]

    def strangers_to(self, one: str, others: set[str]) -> set[str]:
        return {other for other in others if other != one and self.of(one, other) is Kinship.STRANGERS}

    def update(self, path: str, new: Outline | None) -> set[str]:
        """Gives the documents for which an answer has changed."""
        old = self._outlines.pop(path, None)
        if old:
            self._folders[dirname(old.name)] -= 1
        if new:
            self._outlines[path] = new
            self._folders[dirname(new.name)] += 1
        else:
            for other in self._known.pop(path, {}):
                self._known.get(other, {}).pop(path, None)
        sizes = [len(self._outlines), *(self._folders[dirname(found.name)] for found in (old, new) if found)]
        resized = (old is None) != (new is None) and any(size in (_SMALL, _SMALL + 1) for size in sizes)
        suspects = list(self._known) if resized else [path] if new and new != old else []
        changed = [
            (one, other)
            for one in suspects
            for other, kinship in self._known[one].items()
            if kinship is not self._kinship(one, other)
        ]
        for one, other in changed:
            self._known[one][other] = self._known[other][one] = self._kinship(one, other)
        return {path for pair in changed for path in pair}

    def _kinship(self, path: str, other_path: str) -> Kinship:
        if path == other_path:
            return Kinship.KIN
        one, other = self._outlines[path], self._outlines[other_path]
        shared = len(one.headings & other.headings)
        if shared >= _FEWEST_SHARED_HEADINGS and 2 * shared >= min(len(one.headings), len(other.headings)):
            return Kinship.VARIANTS
        if len(self._outlines) <= _SMALL or _bare(one.name) in other.links or _bare(other.name) in one.links:
            return Kinship.KIN
        neighbours = dirname(one.name) == dirname(other.name) and self._folders[dirname(one.name)] <= _SMALL
        return Kinship.KIN if neighbours and one.title & other.title else Kinship.STRANGERS


@lru_cache(maxsize=4096)
def _bare(name: str) -> str:
    return splitext(basename(name))[0]
