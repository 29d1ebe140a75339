"""One file's targets, citations and entries, gathered from its blocks."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from coherence_ls.checks.base import Source
from coherence_ls.checks.references.answers import Answer, Answers
from coherence_ls.checks.references.identity import Identity, identify
from coherence_ls.extract.references.grammar import grammar, key_of
from coherence_ls.model.document import Block, BlockKind, Span
from coherence_ls.model.references import Citation, Destination, Entry, Form, Listing, Part, Target

DESIGNATED = (Form.DESIGNATION, Form.CODE)
_FRONT_MATTER = 80  # blocks; what is replaced further on is not replaced by this document
_DIVISIONS = (Part.SECTION, Part.ANNEX)


class Use(NamedTuple):
    """A citation in its block."""

    block: int
    citation: Citation
    fellows: tuple[Citation, ...]  # all those of the block


class Listed(NamedTuple):
    """An entry in its block."""

    block: int
    entry: Entry
    citations: tuple[Citation, ...]

    @property
    def designations(self) -> list[Citation]:
        """Those after the key."""
        return [found for found in self.citations if found.form in DESIGNATED and found.start >= self.entry.start]

    @property
    def keyed(self) -> Citation | None:
        """The designation that the key is."""
        return next(
            (found for found in self.citations if found.form in DESIGNATED and found.end <= self.entry.start), None
        )

    @property
    def is_miskeyed(self) -> bool:
        """Whether the entry gives another number in its key's series. A key may leave out dots or a revision."""
        key = self.keyed
        if not key or key.form is not Form.DESIGNATION:
            return False
        own = key_of(key.name)
        given = [key_of(found.name) for found in self.designations if found.name.split()[0] == key.name.split()[0]]
        return bool(given) and not any(name.startswith(own) or own.startswith(name) for name in given)


@dataclass(slots=True, eq=False)
class Place:
    """A target, and the blocks that it covers."""

    outline: "Outline"
    target: Target
    block: int
    end: int
    parent: "Place | None" = None

    def holds(self, outline: "Outline", block: int) -> bool:
        return outline is self.outline and self.block <= block < self.end

    def destination(self) -> Destination:
        block = self.outline.blocks[self.block]
        span = self.outline.whole(self.block, block.title_end or len(block.text))
        return Destination(span, self.target.part, self.target.label, self.target.title)


@dataclass(eq=False)
class Volume:
    """A document. Most files hold one, but a file of standards may hold several."""

    outline: "Outline"
    start: int
    identity: Identity
    places: list[Place] = field(default_factory=list)
    numbered: dict[tuple[Part, str], list[Place]] = field(default_factory=dict)
    _answers: Answers = field(default_factory=Answers)

    def remembered(self, compute: Callable[..., Answer], *arguments: Hashable) -> Answer:
        """`compute(self, *arguments)`, worked out once. A standard is asked the same at each keystroke."""
        return self._answers.get((compute, arguments), compute, self, *arguments)

    def find(self, part: Part, name: str) -> list[Place]:
        """An annex may be headed "A. Title", and its clauses are sections."""
        found = self.numbered.get((part, name))
        if not found and part in _DIVISIONS and name[:1].isalpha():
            found = self.numbered.get((Part.SECTION if part is Part.ANNEX else Part.ANNEX, name))
        return found or []

    def names(self, part: Part) -> list[str]:
        return self.remembered(_names, part)


def _names(volume: Volume, part: Part) -> list[str]:
    return [name for own, name in volume.numbered if own is part]


class Outline:
    def __init__(self, path: str, source: Source) -> None:
        self.path, self.source = path, source
        self.blocks = source.facts.document.blocks
        self.lacks_numbers = source.facts.document.lacks_numbers
        self.language = source.facts.language
        self.words = grammar(self.language)
        self.is_standard = source.standard is not None
        self.uses: list[Use] = []  # outside the entries
        self.entries: list[Listed] = []
        self.anchors: list[Place] = []
        self.obsoletes: list[Citation] = []
        self.volumes = [Volume(self, 0, identify(source))]
        self._open: list[Place] = []
        for index, found in enumerate(source.facts.references):
            if found is None:
                continue
            if self.is_standard and index and len(found.citations) == 1 and not found.entry:
                self._divide(index, found.citations[0])
            for target in found.targets:
                self._enter(index, target)
            if found.entry:
                self.entries.append(Listed(index, found.entry, found.citations))
            if not found.entry or (found.entry.listing is Listing.LOOSE and not found.entry.key):
                self.uses += [Use(index, citation, found.citations) for citation in found.citations]
            if found.obsoletes and (index < _FRONT_MATTER or self._is_repeal(index)):
                self.obsoletes += found.obsoletes

    def _is_repeal(self, index: int) -> bool:
        """A law says what it replaces near its end."""
        before = reversed(self.blocks[index - _FRONT_MATTER : index])
        headings = (block for block in before if block.kind is BlockKind.HEADING)
        heading = next((f"{block.label} {block.text}".lower() for block in headings), "")
        return any(word in heading for word in self.words.words["repealing"])

    def dispose(self) -> None:
        """Its parts point back at it. Without this it would stay in memory until a pause of the garbage collector."""
        vars(self).clear()

    def _divide(self, index: int, citation: Citation) -> None:
        """A line that holds only another number of the file's own series begins another document."""
        block = self.blocks[index]
        if citation.form in DESIGNATED and citation.end - citation.start == len(block.text) and not block.cell:
            own = self.volumes[-1].identity.designations
            is_series = not own or any(name.split()[0] == citation.name.split()[0] for name in own)
            if citation.name not in own and (is_series or "-" in citation.name) and block.kind is not BlockKind.ITEM:
                self._close(index, None)
                self.volumes.append(Volume(self, index, Identity(designations=frozenset({citation.name}))))

    def _enter(self, index: int, target: Target) -> None:
        is_division = target.part in _DIVISIONS and self.blocks[index].kind is not BlockKind.CAPTION
        if is_division:
            self._close(index, target)
        end = len(self.blocks) if is_division else index + 1
        place = Place(self, target, index, end, self._open[-1] if self._open else None)
        if target.part is Part.ANCHOR:
            self.anchors.append(place)
            return
        if is_division:
            self._open.append(place)
        self.volumes[-1].places.append(place)
        if target.name:
            self.volumes[-1].numbered.setdefault((target.part, target.name), []).append(place)

    def _close(self, index: int, target: Target | None) -> None:
        while self._open and not (target and self._holds(self._open[-1], target, self.blocks[index])):
            self._open.pop().end = index

    def _holds(self, outer: Place, target: Target, block: Block) -> bool:
        if outer.target.name and target.name.startswith(outer.target.name + "."):
            return True
        own = self.blocks[outer.block]
        if own.kind is not BlockKind.HEADING or ("." in outer.target.name and "." in target.name):
            return False
        return block.kind is not BlockKind.HEADING or own.level < block.level

    @property
    def is_published(self) -> bool:
        """Whether it bears a designation of a known body, and so cites what was current in its day."""
        return any(name.partition(" ")[0] in self.words.issuers for name in self.volumes[0].identity.designations)

    @cached_property
    def keys(self) -> dict[str, Listed]:
        """The first entry with each key; one in a list comes before one that only looks like an entry."""
        ordered = sorted(self.entries, key=lambda listed: listed.entry.listing is Listing.LOOSE)
        return {key_of(listed.entry.key): listed for listed in reversed(ordered) if listed.entry.key}

    @cached_property
    def listed(self) -> list[Listed]:
        """The entries that surely are such."""
        return [listed for listed in self.entries if listed.entry.listing is not Listing.LOOSE]

    @cached_property
    def slugs(self) -> dict[str, Place]:
        """Anchors and headings, in letters and digits only: each generator has its own rules for the rest."""
        found: dict[str, Place] = {}
        for place in (place for volume in self.volumes for place in volume.places):
            block = self.blocks[place.block]
            found.setdefault(key_of(block.label + place.target.title), place)
            found.setdefault(key_of(place.target.title), place)
        return found | {key_of(anchor.target.name): self.anchored(anchor) for anchor in reversed(self.anchors)}

    def anchored(self, anchor: Place) -> Place:
        """The heading or caption that an anchor stands at or just before; else the anchor itself."""
        is_empty = not self.blocks[anchor.block].text.strip()
        places = (place for volume in self.volumes for place in volume.places)
        return next((place for place in places if 0 <= place.block - anchor.block <= is_empty), anchor)

    def span(self, block: int, start: int, end: int) -> Span:
        return self.source.facts.document.span(block, start, end)

    def whole(self, block: int, end: int | None = None) -> Span:
        """From the block's label on."""
        start = self.source.facts.document.starts[block]
        return Span(self.path, start, self.span(block, 0, len(self.blocks[block].text) if end is None else end).end)

    def written(self, use: Use) -> str:
        citation = use.citation
        if citation.form in (Form.LINK, Form.LABEL, Form.MARKED_KEY):
            return citation.name
        return self.blocks[use.block].text[citation.start : citation.end]

    def span_of(self, use: Use) -> Span:
        """Of a link or cross-reference, the target as written, if it stands there."""
        citation = use.citation
        if citation.form in (Form.LINK, Form.LABEL) and citation.name_start >= 0:
            start = self.source.facts.document.starts[use.block] + citation.name_start
            if self.source.text[start : start + len(citation.name)].lower() == citation.name.lower():
                return Span(self.path, start, start + len(citation.name))
        return self.span(use.block, citation.start, citation.end)
