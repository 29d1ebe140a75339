"""Find what a citation points at."""

import os
import re
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import unquote

from coherence_ls import readers
from coherence_ls.checks.references.library import Library
from coherence_ls.checks.references.outline import DESIGNATED, Listed, Outline, Place, Use, Volume
from coherence_ls.extract.references.grammar import key_of
from coherence_ls.model.references import Destination, Form, Part, Status

SURE, LIKELY, DOUBTFUL = 0.97, 0.85, 0.4
_NOT_RELATIVE = re.compile(r"[a-zA-Z][\w+.-]*:|[/\\~@$]|.*[{}<>$*]|www\.")
_REPEAT = re.compile(r"[-_]\d+$")  # the second heading "Usage" is "#usage-1"
_GENERATED = re.compile(r"top$|toc|readme$|L\d|fn|footnote|cite|user-content|[!/:]|.*=")
_LEAD = 24  # characters that hold the likes of "described in"
# Sphinx makes the first itself. A colon follows the name of another project, or of the page that has that heading.
_SPHINX_LABEL = re.compile(r"(?:genindex|(?:py-)?modindex|search)$|[^:]+:")
_SPHINX_SOURCES = (".rst", ".md")
_BUILT = (".html", ".htm")  # a link to one of these may mean the page that is built from a source
SHORT_KEY = 3  # characters: "[R4]" may be a register


class Resolution(NamedTuple):
    use: Use
    status: Status
    volumes: tuple[Volume, ...] = ()  # where it was looked for
    places: tuple[Place, ...] = ()  # several if it can be read in several ways
    entry: tuple[Outline, Listed] | None = None
    confidence: float = SURE  # that it was looked for in the right document

    def destination(self) -> Destination | None:
        if self.places:
            return self.places[0].destination()
        if self.entry:
            outline, listed = self.entry
            return Destination(outline.whole(listed.block), Part.ENTRY, listed.entry.key, listed.entry.text)
        if self.status is Status.RESOLVED and self.volumes and (outline := self.volumes[0].outline).blocks:
            start = self.volumes[0].start
            return Destination(outline.whole(start), Part.DOCUMENT, outline.source.name, outline.blocks[start].text)
        return None


def resolve_whole(use: Use, outline: Outline, library: Library) -> Resolution:
    """Any citation but that of a numbered part."""
    citation = use.citation
    if citation.form in DESIGNATED:
        volumes = tuple(library.designated(citation.name))
        return Resolution(use, Status.RESOLVED if volumes else Status.NOT_CHECKED, volumes)
    if citation.form is Form.LINK:
        return _link(use, outline, library)
    if citation.form is Form.LABEL:
        return _label(use, outline, library)
    return _key(use, outline, library)


def _key(use: Use, outline: Outline, library: Library) -> Resolution:
    key = key_of(use.citation.name)
    is_marked = use.citation.form is not Form.KEY
    for holder in (outline, *(library.listing(key) if is_marked else ())):
        if listed := holder.keys.get(key):
            return Resolution(use, Status.RESOLVED, (holder.volumes[0],), entry=(holder, listed))
    is_missing = bool(library.listing(None)) if is_marked else _is_like_keys(use, outline)
    return Resolution(use, Status.MISSING if is_missing else Status.NOT_CHECKED)


def _is_like_keys(use: Use, outline: Outline) -> bool:
    """Brackets hold much else: "[0, 255]", "[optional]", "[Page 3]"."""
    keys = [listed.entry.key for listed in outline.listed if listed.entry.key]
    citation, name = use.citation, use.citation.name
    if name.isalpha():
        is_led = outline.words.lead.search(outline.blocks[use.block].text[: citation.start][-_LEAD:]) is not None
        return is_led and name.isupper() and any(key.isalpha() and key.isupper() for key in keys)
    if name.isdecimal():
        numbers = [int(key) for key in keys if key.isdecimal()]
        is_near = bool(numbers) and min(numbers) < int(name) <= max(numbers) + 5 and not citation.is_loose
        return is_near and any(other.form is Form.KEY and other.name in keys for _, other, _ in outline.uses)
    alike = [key for key in keys if not key.isdecimal() and _shape(key) == _shape(name)]
    return len(alike) >= (1 if len(name) > SHORT_KEY else 2)  # "[R4]" beside R1 and R2, but "[x1]" is seldom a key


def _shape(key: str) -> str:
    """The same for "RFC793" and "RFC-7252", and for "Smith99" and "Jones04"."""
    return re.sub(r"\d+", "0", re.sub(r"[A-Z][a-z]+(?=\d\d)", "Name", re.sub(r"[- ]", "", key)))


def _label(use: Use, outline: Outline, library: Library) -> Resolution:
    name = key_of(use.citation.name)
    anchoring = library.anchoring(name)  # a label that was set comes before a heading that happens to read the same
    for holder in (outline,) if outline in anchoring else (*anchoring, outline):
        if place := holder.slugs.get(name):
            return Resolution(use, Status.RESOLVED, (holder.volumes[0],), (place,))
    as_key = _key(use, outline, library)
    is_unknowable = _SPHINX_LABEL.match(use.citation.name) and outline.path.lower().endswith(_SPHINX_SOURCES)
    status = Status.NOT_CHECKED if is_unknowable else Status.MISSING
    return as_key if as_key.entry else Resolution(use, status, (outline.volumes[0],))


def _link(use: Use, outline: Outline, library: Library) -> Resolution:
    written, _, fragment = use.citation.name.partition("#")
    path = linked_path(written, outline) if written else outline.path
    if path is None:
        return Resolution(use, Status.NOT_CHECKED)
    if not (other := library.outlines.get(path)):
        return _unknown_file(use, path, outline, library)
    volumes = (other.volumes[0],)
    if not fragment:
        return Resolution(use, Status.RESOLVED, volumes)
    name = unquote(fragment)
    if place := other.slugs.get(key_of(name)) or other.slugs.get(key_of(_REPEAT.sub("", name))):
        return Resolution(use, Status.RESOLVED, volumes, (place,))
    text = other.source.text
    # An anchor in markup that no reader looks into, or a heading with a part that is not prose.
    is_hidden = any(f"{lead}{name}{tail}" in text for lead, tail in (('="', '"'), ("='", "'"), ("{#", ""), ("=", ">")))
    is_shared = not written and library.anchoring(name)  # some generators let a page link to any other's label
    is_unsure = is_hidden or is_shared or other.is_standard or readers.is_binary(path) or _GENERATED.match(name)
    return Resolution(use, Status.NOT_CHECKED if is_unsure else Status.MISSING, volumes)


def linked_path(written: str, outline: Outline) -> str | None:
    """None for an address, and for a path that only a site's generator can follow."""
    return _joined(written, outline.path)


@lru_cache(maxsize=4096)
def _joined(written: str, origin: str) -> str | None:
    if not written or _NOT_RELATIVE.match(written):
        return None
    return os.path.normpath(os.path.join(os.path.dirname(origin), unquote(written.partition("?")[0])))  # noqa: PTH118, PTH120


def _unknown_file(use: Use, path: str, outline: Outline, library: Library) -> Resolution:
    root = outline.path[: -len(outline.source.name)]
    suffix = os.path.splitext(path)[1].lower()  # noqa: PTH122
    is_ours = suffix in readers.SUFFIXES and suffix not in _BUILT and path.startswith(root)
    folder = os.path.dirname(path)  # noqa: PTH120
    if is_ours:
        library.looked_at.update((path, folder))
    if not is_ours or os.path.lexists(path):
        return Resolution(use, Status.NOT_CHECKED)
    has_folder = os.path.isdir(folder)  # noqa: PTH112
    return Resolution(use, Status.MISSING, confidence=SURE if has_folder else DOUBTFUL)


def documents_of(use: Use, outline: Outline, library: Library) -> list[Volume]:
    """The supplied documents that a key, designation or link stands for."""
    found = resolve_whole(use, outline, library)
    for place in found.places:  # a word processor cites an entry by a bookmark in it
        if listed := next((listed for listed in place.outline.entries if listed.block == place.block), None):
            return described(place.outline, listed, library)
    if not found.entry:
        return list(found.volumes) if found.status is Status.RESOLVED else []
    return described(*found.entry, library)


def described(outline: Outline, listed: Listed, library: Library) -> list[Volume]:
    for citation in listed.citations:
        path = linked_path(citation.name.partition("#")[0], outline) if citation.form is Form.LINK else None
        if path in library.outlines:
            return library.outlines[path].volumes
    return [volume for volume in library.described(listed) if volume.outline is not outline]
