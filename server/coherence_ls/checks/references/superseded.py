"""The cited edition has been replaced.

## What it does

Learns of replacements from the standards' own text ("Obsoletes: 6844", "replaces EN 954-1"), from their dates, and from
the catalogues. A sentence that mentions an old edition as history is no fault.

## Why it matters

Work that follows a withdrawn edition may not meet the one in force.

## Example

    standard:   ISO 9001:2015. This edition cancels and replaces ISO 9001:2008.
    manual:     Records are kept as ISO 9001:2008 requires.

## Fix

Cite the current edition throughout the document. It is never safe: the clause numbers and rules may have changed.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from coherence_ls.checks.base import Check
from coherence_ls.checks.references.library import Library
from coherence_ls.checks.references.outline import DESIGNATED, Listed, Outline, Use, Volume
from coherence_ls.checks.references.resolution import DOUBTFUL, LIKELY, SURE, described
from coherence_ls.checks.references.review import Review, report
from coherence_ls.checks.references.revisions import OldRevision, old_revisions
from coherence_ls.extract.references.designations import find_designations
from coherence_ls.extract.references.grammar import YEAR, key_of
from coherence_ls.model.document import BlockKind
from coherence_ls.model.finding import Edit, Finding, Fix, Kind, Related
from coherence_ls.model.references import Citation, Form

CHECK = Check("superseded", Kind.REFERENCE, __doc__)
_LONGEST_CHAIN = 10


class Successor(NamedTuple):
    name: str  # empty if it was withdrawn and nothing replaced it
    edition: int = 0
    confidence: float = SURE
    source: Volume | None = None
    written: str = ""  # as a catalogue spells it

    def __str__(self) -> str:
        return self.written or (f"{self.name}:{self.edition}" if self.edition else self.name)


def findings(review: Review) -> Iterator[Finding]:
    for uses, new in replaced(review):
        yield _designation(uses, new, review)
    for listed in review.outline.entries:
        yield from _dated_entry(listed, review)
    yield from (_revision(old, review.outline) for old in old_revisions(review))


def _revision(old: OldRevision, outline: Outline) -> Finding:
    written, source = old.written, old.cited.outline
    cited = f"{written[1]} {written[2]}"
    current = f"{written[1]} {old.current}" if old.group == 2 else f"{old.current} {written[2]}"
    message = f"{cited} is cited, but {source.source.name} is {current}."
    fix = Fix(f"Change to {current}", (Edit(outline.span(old.block, *written.span(old.group)), old.current),))
    span = outline.span(old.block, written.start(1), written.end(2))
    return report(
        CHECK, span, LIKELY, message, cited, [Related(source.whole(old.cited.start), source.source.name)], [fix]
    )


def replaced(review: Review) -> Iterator[tuple[list[Use], Successor]]:
    """For each old edition that the document relies on, its citations: first those in the text."""
    outline = review.outline
    groups: dict[tuple[str, int], list[Use]] = {}
    for found in review.resolutions:
        use, listed = found.use, found.entry[1] if found.entry and found.entry[0] is outline else None
        if use.citation.form in DESIGNATED:
            groups.setdefault((use.citation.name, use.citation.edition), []).append(use)
        elif listed and (subject := _subject(listed)):
            groups.setdefault((subject.name, subject.edition), []).append(use)
    in_text = set(groups)
    for listed in outline.listed:
        for citation in listed.citations:
            if citation.form in DESIGNATED and (subject := _subject(listed)) and citation.name == subject.name:
                groups.setdefault((subject.name, subject.edition), []).append(Use(listed.block, citation, ()))
    for (name, edition), uses in groups.items():
        live = [use for use in uses if not use.citation.is_history]
        if live and (live[0].fellows or (name, edition) not in in_text):
            new = successor(name, edition, review.library, outline)
            if new and not _is_own_past(name, new, review) and not _is_beside(live[0], new):
                is_known = any(use.citation.is_history and use.fellows for use in uses)
                yield live, new._replace(confidence=DOUBTFUL) if is_known else new


def _subject(listed: Listed) -> Citation | None:
    """The designation of the document that an entry lists."""
    key = listed.keyed
    given = sorted(listed.designations, key=lambda found: (not key or found.name != key.name, found.form is Form.CODE))
    return given[0] if given and (not key or given[0].name == key.name) else key


def _is_beside(use: Use, new: Successor) -> bool:
    return any((other.name, other.edition) == (new.name, new.edition) for other in use.fellows)


def _is_own_past(name: str, new: Successor, review: Review) -> bool:
    """Whether the document is itself a published one that is older than the successor, or is the successor."""
    own = review.outline.volumes[0].identity.designations
    years = [record.year for designation in own for record in review.library.records(designation) if record.year]
    firsts = [first for record in review.library.records(name) for first in record.successors]
    dates = [record.year for first in firsts for record in review.library.records(first)]
    return name in own or not own.isdisjoint([new.name, *firsts]) or bool(years and dates and min(dates) >= years[0])


def successor(name: str, edition: int, library: Library, outline: Outline) -> Successor | None:
    """The last in the chain of replacements."""
    found = None
    for _ in range(_LONGEST_CHAIN):
        following = _next(name, edition, library, outline)
        if not following or (found and not following.name):
            break
        found, name, edition = following, following.name, following.edition
    return found


def _next(name: str, edition: int, library: Library, outline: Outline) -> Successor | None:
    records = library.records(name)
    same = [record for record in records if record.edition in (edition, 0) or not edition]
    if same and all(record.is_retired for record in same):
        written = next(iter(same[-1].successors), "")
        new = find_designations(written, outline.words)
        return Successor(new[0].name, new[0].edition, written=written) if new else Successor("")
    if same and edition and any(record.edition for record in same):
        return None  # the team's register keeps this edition in force
    if edition and (newest := max((r.edition for r in records if not r.is_retired), default=0)) > edition:
        return Successor(name, newest)
    for volume, old in library.obsoleted.get(name, ()):
        own = min(volume.identity.designations, key=lambda own: (own != name, -len(own), own))
        if old.edition == edition or (own != name and not (old.edition and edition)):
            return Successor(own, volume.identity.edition if old.edition else 0, SURE, volume)
    return _by_date(name, edition, library) if edition else None


def _by_date(name: str, edition: int, library: Library) -> Successor | None:
    supplied = [volume for volume in library.designated(name) if volume.outline.is_standard]
    if supplied and all(volume.identity.edition > edition for volume in supplied):
        return Successor(name, supplied[0].identity.edition, SURE, supplied[0])
    cited = [(year, other) for year, other in library.editions(name) if other.is_standard]
    if cited and not supplied and all(year > edition for year, _ in cited):
        return Successor(name, cited[0][0], LIKELY, cited[0][1].volumes[0])
    return None


def _designation(uses: list[Use], new: Successor, review: Review) -> Finding:
    outline = review.outline
    first = min(
        (use for use in uses if use.block == uses[0].block), key=lambda use: (use.citation.start, use.citation.form)
    )
    written = outline.written(first)
    message = f"{written} has been replaced by {new}." if new.name else f"{written} has been withdrawn."
    others = [Related(outline.span_of(use), "Also cited here") for use in uses if use.block != first.block]
    if new.source:
        source = new.source.outline
        others.insert(0, Related(source.whole(new.source.start), source.source.name))
    edits = dict.fromkeys(edit for use in uses if (edit := _renewal(use, new, outline)))
    edits |= dict.fromkeys(_retitling(uses, new, review))
    fixes = [Fix(f"Change to {new}", tuple(edits))] if new.name and edits and _can_renew(uses, new, outline) else []
    return report(CHECK, outline.span_of(first), new.confidence, message, key_of(written), others, fixes)


def _retitling(uses: list[Use], new: Successor, review: Review) -> Iterator[Edit]:
    """An entry that is given another number takes that document's title, if a catalogue or the standard has it."""
    outline, blocks = review.outline, {use.block for use in uses}
    titles = [record.title for record in review.library.records(new.name) if record.title]
    titles += [title for volume in review.library.designated(new.name) if (title := _title_after_number(volume))]
    for block, entry, _ in outline.listed if titles and new.name != uses[-1].citation.name else ():
        start = outline.blocks[block].text.find(entry.title) if entry.title and block in blocks else -1
        end = start + len(entry.title)
        holds_number = any(use.block == block and start <= use.citation.start < end for use in uses)
        if start >= 0 and not holds_number and entry.title != titles[0]:
            yield Edit(outline.span(block, start, end), titles[0])


def _title_after_number(volume: Volume) -> str:
    """Of a standard whose first heading is the likes of "ISO 9001:2015 Quality management"."""
    block = volume.outline.blocks[volume.start]
    found = find_designations(block.text, volume.outline.words) if block.kind is BlockKind.HEADING else []
    return block.text[found[0].end :].strip(" :,.-–—") if found and not found[0].start else ""


def _can_renew(uses: list[Use], new: Successor, outline: Outline) -> bool:
    """Not if the markup holds the key, or if the list has the successor already."""
    is_listed = any(found.name == new.name != uses[-1].citation.name for e in outline.listed for found in e.citations)
    return not is_listed and all(use.citation.form in (*DESIGNATED, Form.KEY) for use in uses)


def _renewal(use: Use, new: Successor, outline: Outline) -> Edit | None:
    citation, text = use.citation, outline.blocks[use.block].text
    if citation.form not in DESIGNATED:
        return None
    if citation.name == new.name and citation.edition and new.edition:
        return Edit(outline.span(use.block, citation.end - 4, citation.end), str(new.edition))
    series, _, number = str(new).partition(" ")
    if number and citation.name.partition(" ")[0] == series:
        return Edit(outline.span(use.block, citation.name_start, citation.end), number)
    is_tight = " " not in text[citation.start : citation.end]
    return Edit(outline.span_of(use), str(new).replace(" ", "") if is_tight else str(new))


def _dated_entry(listed: Listed, review: Review) -> Iterator[Finding]:
    """An entry such as "Fire Code, 2012 edition", where the supplied standard is later."""
    outline = review.outline
    text = outline.blocks[listed.block].text
    if not (stated := outline.words.edition.search(text)) or outline.words.history.search(text.lower()):
        return
    group = 1 if stated[1] else 2
    standards = [volume for volume in described(outline, listed, review.library) if volume.outline.is_standard]
    years = [volume.identity.edition or _last_amendment(volume.outline) for volume in standards]
    citing = [found.use for found in review.resolutions if found.entry and found.entry[1] is listed]
    if not years or min(years) <= int(stated[group]) or (citing and all(use.citation.is_history for use in citing)):
        return
    source = standards[0].outline
    edition = standards[0].identity.edition
    state = f"is the {edition} edition" if edition else f"was amended in {years[0]}"
    span = outline.span(listed.block, *stated.span(group))
    fixes = [Fix(f"Change to {edition}", (Edit(span, str(edition)),))] if edition else []
    message = f"The {stated[group]} edition is cited, but {source.source.name} {state}."
    yield report(CHECK, span, LIKELY, message, text, [Related(source.whole(0), source.source.name)], fixes)


@lru_cache(maxsize=64)
def _last_amendment(outline: Outline) -> int:
    notes = outline.words.amendment.findall(outline.source.text)
    return max((int(year) for note in notes for year in re.findall(rf"(?<=, ){YEAR}(?=[];])", note)), default=0)
