"""All the files of a project, and the documents that a designation, a name or an entry stands for."""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any

from coherence_ls.checks.references.catalogue import Catalogue, Record
from coherence_ls.checks.references.identity import Identity, Words, words_of
from coherence_ls.checks.references.outline import DESIGNATED, Answer, Listed, Outline, Volume
from coherence_ls.extract.references.grammar import YEAR, key_of
from coherence_ls.model.references import Citation, Form, Listing, Part

_YEAR_LAST = re.compile(rf"[\[(]({YEAR})[])]$")
_SHORTEST_ACRONYM = 2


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
    """Its tables hold paths, not outlines, so they last until a signature or a standard changes."""

    def __init__(self, outlines: dict[str, Outline], catalogues: Sequence[Catalogue]) -> None:
        self.outlines = outlines
        self.looked_at: set[str] = set()  # the paths on disk that a link's status rests on
        self._catalogues = catalogues
        self._answers: dict[Hashable, Any] = {}

    def _remembered(self, question: Hashable, answer: Callable[[], Answer]) -> Answer:
        if question not in self._answers:
            self._answers[question] = answer()
        found: Answer = self._answers[question]
        return found

    def _where(self, question: Hashable, rank: Callable[[Volume], int]) -> list[Volume]:
        """The volumes with the best rank, if that is above 0."""

        def best() -> list[tuple[str, int]]:
            ranks = {
                (outline.path, number): rank(volume)
                for outline in self._ordered()
                for number, volume in enumerate(outline.volumes)
            }
            top = max(ranks.values(), default=0)
            return [address for address, own in ranks.items() if own == top > 0]

        return [self.outlines[path].volumes[number] for path, number in self._remembered(question, best)]

    def _ordered(self) -> list[Outline]:
        return [self.outlines[path] for path in self._paths]

    @cached_property
    def _paths(self) -> list[str]:
        ranks = {path: outline.source.standard for path, outline in self.outlines.items()}
        return sorted(ranks, key=lambda path: (ranks[path] is None, ranks[path] or 0, path))

    def _table(self, keys: Callable[[Outline], Iterable[Hashable]]) -> dict[Hashable, list[str]]:
        found: dict[Hashable, list[str]] = {}
        for outline in self._ordered():
            for key in dict.fromkeys(keys(outline)):
                found.setdefault(key, []).append(outline.path)
        return found

    def _having(self, table: str, keys: Callable[[Outline], Iterable[Hashable]], key: Hashable) -> list[Outline]:
        return [self.outlines[path] for path in self._remembered(table, lambda: self._table(keys)).get(key, ())]

    @cached_property
    def standards(self) -> list[Volume]:
        return [volume for outline in self._ordered() if outline.is_standard for volume in outline.volumes]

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
        found = self._having("designations", lambda o: (n for v in o.volumes for n in v.identity.designations), name)
        return [volume for outline in found for volume in outline.volumes if name in volume.identity.designations]

    def numbering(self, part: Part, name: str) -> list[Outline]:
        return self._having("numbers", lambda outline: outline.volumes[0].numbered, (part, name))

    def anchoring(self, name: str) -> list[Outline]:
        return self._having("anchors", lambda o: (key_of(anchor.target.name) for anchor in o.anchors), key_of(name))

    def listing(self, key: str | None) -> list[Outline]:
        """The files in which the markup defines this key; for None, any key."""

        def keys(outline: Outline) -> list[str | None]:
            found = [key for key, listed in outline.keys.items() if listed.entry.listing is Listing.MARKED]
            return [*found, None] if found else []

        return self._having("entries", keys, key and key_of(key))

    def citing(self, key: str) -> list[Outline]:
        return self._having("marked keys", marked_keys, key_of(key))

    def describing(self, name: str) -> list[Outline]:
        """The files with an entry for this designation."""
        return self._having("described", lambda o: (d.name for e in o.listed for d in e.designations[:1]), name)

    def editions(self, name: str) -> list[tuple[int, Outline]]:
        """Each edition of a designation that is cited, and where."""
        citing = self._having("editions", lambda outline: (own for own, _ in editions(outline)), name)
        cited = self._remembered(
            ("editions", name), lambda: [(year, o.path) for o in citing for own, year in editions(o) if own == name]
        )
        return [(year, self.outlines[path]) for year, path in cited]

    def records(self, name: str) -> list[Record]:
        return next((found for catalogue in self._catalogues if (found := catalogue.records(name))), [])

    def named(self, name: str, generic: frozenset[str]) -> list[Volume]:
        """The documents that "the design report" or "CPS" may be."""
        words = words_of(name)
        return self._where(("named", name), lambda volume: _rank_name(words, name.isupper(), generic, volume))

    def described(self, listed: Listed) -> list[Volume]:
        """The documents that an entry stands for, by its designation or else by its title."""
        designations = listed.designations or [found for found in listed.citations if found.form in DESIGNATED]
        for designation in designations:
            if found := self.designated(designation.name):
                return found
        text = f" {' '.join(words_of(listed.entry.text))} "
        is_published = any(found.form is Form.DESIGNATION for found in designations)
        return self._where(("described", text), lambda volume: _rank_entry(text, is_published, volume.identity))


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
    initials = "".join(word[0] for word in identity.title)
    return int(is_acronym and len(words[0]) > _SHORTEST_ACRONYM and len(words) == 1 and initials.endswith(words[0]))


def _rank_entry(text: str, is_published: bool, identity: Identity) -> int:
    """`text` is the entry's words, with spaces around each."""
    if any(f" {' '.join(alias)} " in text for alias in identity.aliases):
        return 2
    if is_published:
        return 0
    if len(identity.family) > 1 and all(f" {word} " in text or word.isdecimal() for word in identity.family):
        numbers = [word for word in identity.family if word.isdecimal() and int(word) != identity.edition]
        if all(f" {number} " in text for number in numbers):
            return 1
    return int(any(len(title) > 1 and f" {' '.join(title)} " in text for title in (identity.title, identity.subtitle)))
