"""All the files of a project, and the documents that a designation, a name or an entry stands for."""

import os
import re
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cached_property, partial
from itertools import chain

from coherence_ls.checks.references.answers import Answers
from coherence_ls.checks.references.catalogue import Catalogue, Record
from coherence_ls.checks.references.identity import Identity, Words, nearest_name, words_of
from coherence_ls.checks.references.outline import DESIGNATED, Listed, Outline, Volume
from coherence_ls.checks.references.shelf import Keys, Shelf
from coherence_ls.extract.references.grammar import YEAR, key_of
from coherence_ls.model.references import Citation, Form, Listing, Part

_YEAR_LAST = re.compile(rf"[\[(]({YEAR})[])]$")
_SHORTEST_ACRONYM = 3
_LIKE_A_FILE = 0.8


def signature(outline: Outline) -> Hashable:
    """All that the library's answers take from one of the user's documents. Most edits leave it alone."""
    return (
        outline.source.name,
        outline.volumes[0].identity,
        tuple(outline.volumes[0].numbered),
        outline.lacks_numbers,
        tuple(anchor.target.name for anchor in outline.anchors),
        tuple((listed.entry, listed.citations) for listed in outline.listed),
        tuple(marked_keys(outline)),
        tuple(editions(outline)),
    )


def marked_keys(outline: Outline) -> list[str]:
    marked = (Form.MARKED_KEY, Form.LABEL)
    return [key_of(use.citation.name) for use in outline.uses if use.citation.form in marked]


def editions(outline: Outline) -> list[tuple[str, int]]:
    """The dated designations that a file cites, other than as history."""
    citations = [use.citation for use in outline.uses] + [c for listed in outline.listed for c in listed.citations]
    dated = (found for found in citations if found.edition and found.form is Form.DESIGNATION)
    return [(found.name, found.edition) for found in dated if not found.is_history] + list(_year_last(outline))


def _year_last(outline: Outline) -> Iterator[tuple[str, int]]:
    """A standard may list another as "BS 1234 Title [2014]"."""
    for block, citation, _ in outline.uses if outline.is_standard else ():
        is_opening = citation.form is Form.DESIGNATION and not citation.start and not citation.edition
        if is_opening and (year := _YEAR_LAST.search(outline.blocks[block].text[-8:])):
            yield citation.name, int(year[1])


class Library:
    """Its answers hold paths, not outlines, so they last until a signature or a standard changes."""

    def __init__(self, shelf: Shelf, catalogues: Sequence[Catalogue]) -> None:
        self.outlines = shelf.outlines
        self.looked_at: set[str] = set()  # the paths on disk that a link's status rests on
        self._shelf = shelf
        self._catalogues = catalogues
        self._answers = Answers()

    def _where(self, question: Hashable, rank: Callable[[Volume], int], keys: Keys, *wanted: str) -> list[Volume]:
        """The volumes with the best rank, if that is above 0. Only a file with one of the wanted keys can have that."""

        def best() -> list[tuple[str, int]]:
            ranks = {
                (path, number): rank(volume)
                for path in self._shelf.having(keys, *wanted)
                for number, volume in enumerate(self.outlines[path].volumes)
            }
            top = max(ranks.values(), default=0)
            return [address for address, own in ranks.items() if own == top > 0]

        return [self.outlines[path].volumes[number] for path, number in self._answers.get(question, best)]

    def _having(self, keys: Keys, key: Hashable) -> list[Outline]:
        return [self.outlines[path] for path in self._answers.get((keys, key), self._shelf.having, keys, key)]

    @cached_property
    def standards(self) -> list[Volume]:
        return [volume for outline in self._having(_standing, "standard") for volume in outline.volumes]

    @cached_property
    def obsoleted(self) -> dict[str, list[tuple[Volume, Citation]]]:
        """For a designation, the standards that say that they replace it."""
        found: dict[str, list[tuple[Volume, Citation]]] = {}
        for volume in self.standards:
            for own in sorted(volume.identity.designations)[:1] if not volume.start else ():
                for old in volume.outline.obsoletes:
                    name = f"{own.split()[0]} {old.name}" if old.name.isdecimal() else old.name
                    found.setdefault(name, []).append((volume, old))
        return found

    def designated(self, name: str) -> list[Volume]:
        found = self._having(_designations, name)
        return [volume for outline in found for volume in outline.volumes if name in volume.identity.designations]

    def numbering(self, part: Part, name: str) -> list[Outline]:
        return self._having(_numbers, (part, name))

    def anchoring(self, name: str) -> list[Outline]:
        return self._having(_anchors, key_of(name))

    def listing(self, key: str | None) -> list[Outline]:
        """The files in which the markup defines this key; for None, any key."""
        return self._having(_marked_entries, key and key_of(key))

    def citing(self, key: str) -> list[Outline]:
        return self._having(marked_keys, key_of(key))

    def describing(self, name: str) -> list[Outline]:
        """The files with an entry for this designation."""
        return self._having(_described, name)

    def editions(self, name: str) -> list[tuple[int, Outline]]:
        """Each edition of a designation that is cited, and where."""
        citing = self._having(_dated, name)
        cited = self._answers.get(
            ("editions", name), lambda: [(year, o.path) for o in citing for own, year in editions(o) if own == name]
        )
        return [(year, self.outlines[path]) for year, path in cited]

    def records(self, name: str) -> list[Record]:
        return next((found for catalogue in self._catalogues if (found := catalogue.records(name))), [])

    def nearest_file(self, name: str) -> str | None:
        """The path of a file whose name is much like this one."""
        nearest = self._answers.get(("file", name), nearest_name, name, self._shelf.register(_file_name), _LIKE_A_FILE)
        return max(self._shelf.having(_file_name, nearest), default=None)

    def named(self, name: str, generic: frozenset[str]) -> list[Volume]:
        """The documents that "the design report" or "CPS" may be."""
        words = words_of(name)
        rank = partial(_rank_name, words, name.isupper(), generic)
        return self._where(("named", name, generic), rank, _name_words, *words, "".join(words)[-_SHORTEST_ACRONYM:])

    def described(self, listed: Listed) -> list[Volume]:
        """The documents that an entry stands for, by its designation or else by its title."""
        designations = listed.designations or [found for found in listed.citations if found.form in DESIGNATED]
        for designation in designations:
            if found := self.designated(designation.name):
                return found
        words = words_of(listed.entry.text)
        text = f" {' '.join(words)} "
        is_published = any(found.form is Form.DESIGNATION for found in designations)
        rank = partial(_rank_entry, text, is_published)
        return self._where(("described", text, is_published), rank, _longest_words, *words, "")


def _standing(outline: Outline) -> list[str]:
    return ["standard"] if outline.is_standard else []


def _file_name(outline: Outline) -> list[str]:
    return [os.path.basename(outline.path)]  # noqa: PTH119


def _designations(outline: Outline) -> list[str]:
    return [name for volume in outline.volumes for name in volume.identity.designations]


def _numbers(outline: Outline) -> list[tuple[Part, str]]:
    return list(outline.volumes[0].numbered)


def _anchors(outline: Outline) -> list[str]:
    return [key_of(anchor.target.name) for anchor in outline.anchors]


def _marked_entries(outline: Outline) -> list[str | None]:
    found = [key for key, listed in outline.keys.items() if listed.entry.listing is Listing.MARKED]
    return [*found, None] if found else []


def _described(outline: Outline) -> list[str]:
    return [found.name for listed in outline.listed for found in listed.designations[:1]]


def _dated(outline: Outline) -> list[str]:
    return [name for name, _ in editions(outline)]


def _name_words(outline: Outline) -> Iterator[str]:
    """A name that `_rank_name` accepts has one of these words, or ends in these initials."""
    for identity in (volume.identity for volume in outline.volumes):
        yield from chain(identity.title, identity.file, *identity.aliases)
        yield _initials(identity)[-_SHORTEST_ACRONYM:]


def _longest_words(outline: Outline) -> Iterator[str]:
    """An entry that `_rank_entry` accepts has all the words of one name, and so its longest."""
    for identity in (volume.identity for volume in outline.volumes):
        family = [word for word in identity.family if not word.isdecimal()]
        for name in (*identity.aliases, family, *filter(None, (identity.title, identity.subtitle))):
            yield max(name, key=len, default="")


def _initials(identity: Identity) -> str:
    return "".join(word[0] for word in identity.title)


def _rank_name(words: Words, is_acronym: bool, generic: frozenset[str], volume: Volume) -> int:
    identity, wanted = volume.identity, set(words)
    if not words:
        return 0
    if words in identity.aliases:
        return 4
    telling = wanted - generic
    if volume.outline.is_standard and telling and not all(word.isdecimal() for word in telling):
        wanted = telling
    elif volume.outline.is_standard:
        return 0
    if wanted <= set(identity.file):
        return 3 if volume.outline.is_standard or words[-1] == identity.file[-1] else 1
    if wanted <= {*identity.title, *identity.file}:
        return 2 if volume.outline.is_standard or words[-1] in generic or len(words) > 1 else 0
    return int(
        is_acronym and len(words[0]) >= _SHORTEST_ACRONYM and len(words) == 1 and _initials(identity).endswith(words[0])
    )


def _rank_entry(text: str, is_published: bool, volume: Volume) -> int:
    """`text` is the entry's words, with spaces around each."""
    identity = volume.identity
    if any(f" {' '.join(alias)} " in text for alias in identity.aliases):
        return 2
    if is_published:
        return 0
    if len(identity.family) > 1 and all(f" {word} " in text or word.isdecimal() for word in identity.family):
        numbers = [word for word in identity.family if word.isdecimal() and int(word) != identity.edition]
        if all(f" {number} " in text for number in numbers):
            return 1
    return int(any(len(title) > 1 and f" {' '.join(title)} " in text for title in (identity.title, identity.subtitle)))
