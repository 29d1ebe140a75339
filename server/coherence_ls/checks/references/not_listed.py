"""A key or a standard is cited, but is not in the document's list of references.

## What it does

Looks up each key, such as `[7]`, in the list. In a document that lists the standards that it uses, it looks up each
designation too. A document without a list is not checked.

## Why it matters

The reader cannot tell which document or edition is meant, and whoever gathers the documents from the list misses one.

## Example

    Test the hoses to ISO 1402.

    ## References
    1. ISO 4413, Hydraulic fluid power.

## Fix

Add an entry, with its title if a catalogue has one. It is never safe.
"""

import re
from collections.abc import Iterator

from coherence_ls.checks.base import Check
from coherence_ls.checks.references import superseded
from coherence_ls.checks.references.outline import Outline, Use
from coherence_ls.checks.references.resolution import DOUBTFUL, LIKELY, SHORT_KEY, SURE, described
from coherence_ls.checks.references.review import Review, report
from coherence_ls.extract.references.grammar import key_of
from coherence_ls.model.document import BlockKind, Span
from coherence_ls.model.finding import Edit, Finding, Fix, Kind
from coherence_ls.model.references import Form, Listing, Status

CHECK = Check("not-listed", Kind.REFERENCE, __doc__)
_MARKER = re.compile(r"[ \t]*(?:[-*+] +)?(?:\[[^\]]+\]:? +|\d+[.)] +)?")
_FEW = 2


def findings(review: Review) -> Iterator[Finding]:
    keys: dict[str, Use] = {}
    for found in review.resolutions:
        if found.status is Status.MISSING and found.use.citation.form in (Form.KEY, Form.MARKED_KEY):
            keys.setdefault(key_of(found.use.citation.name), found.use)
    sound = sum(found.entry is not None for found in review.resolutions)
    own = set(map(key_of, review.outline.volumes[0].identity.designations))
    for key, use in keys.items():
        if key not in own and not _has_unread_entry(use, review):
            is_quoted = use.citation.form is Form.KEY and review.outline.blocks[use.block].cell  # from a registry
            confidence = LIKELY if len(key) <= SHORT_KEY and key[0].isalpha() else SURE
            yield _finding(use, key, DOUBTFUL if is_quoted or len(keys) > max(sound, 1) else confidence, review)
    if review.outline.listed:
        yield from _designations(review, set(keys))


def _has_unread_entry(use: Use, review: Review) -> bool:
    """An entry that was run together with the one before, or taken for a listing."""
    outline, key = review.outline, re.escape(use.citation.name)
    return bool(outline.listed) and bool(
        re.search(rf"\n[ \t]*\[{key}\]", outline.source.text[outline.whole(outline.listed[0].block).start :])
    )


def _designations(review: Review, reported: set[str]) -> Iterator[Finding]:
    outline = review.outline
    cited: dict[str, Use] = {}
    for found in review.resolutions:
        citation = found.use.citation
        if citation.form is Form.DESIGNATION and not citation.is_history:
            cited.setdefault(citation.name, found.use)
    absent = {name: use for name, use in cited.items() if key_of(name) not in reported and not _is_listed(use, review)}
    # A document that cites by key, or that is itself a published one, mentions much else in passing.
    is_casual = outline.is_published or any(
        listed.entry.key and not listed.entry.key.isdecimal() for listed in outline.listed
    )
    is_list = any(listed.entry.listing is Listing.CITED for listed in outline.listed) and len(outline.listed) > 1
    is_habit = len(absent) <= max(_FEW, len(cited) - len(absent)) and any(e.designations for e in outline.listed)
    for name, use in absent.items():
        if not superseded.successor(name, use.citation.edition, review.library, outline):
            is_due = is_list and is_habit and not is_casual and not _is_borrowed_rating(use, review)
            yield _finding(use, name, LIKELY if is_due else DOUBTFUL, review)


def _is_borrowed_rating(use: Use, review: Review) -> bool:
    """The designation only names a level or class that a supplied standard asks for."""
    outline, family = review.outline, use.citation.name.partition("-")[0]
    is_rating = outline.words.rating.match(outline.blocks[use.block].text, use.citation.end)
    return bool(is_rating) and any(family in volume.outline.source.text for volume in review.library.standards)


def _is_listed(use: Use, review: Review) -> bool:
    outline, name = review.outline, use.citation.name
    # A part or an adoption counts as the standard: "EN 60529" for "IEC 60529", "ISO 898" for "ISO 898-1".
    number = re.compile(rf"(?<!\d)0*{re.escape(re.split('[-/]', name.split()[-1].lstrip('ABCDEF'))[0])}(?!\d)", re.I)
    if name in outline.volumes[0].identity.designations or any(number.search(e.entry.text) for e in outline.entries):
        return True
    if any(other.form is Form.LINK and other.start <= use.citation.start < other.end for other in use.fellows):
        return True
    keyed = (other for other in use.fellows if other.form in (Form.KEY, Form.MARKED_KEY))
    if any(0 <= other.start - use.citation.end <= _FEW for other in keyed):
        return True
    supplied = review.library.designated(name)
    return any(volume in described(outline, listed, review.library) for volume in supplied for listed in outline.listed)


def _finding(use: Use, about: str, confidence: float, review: Review) -> Finding:
    outline = review.outline
    message = f"{outline.written(use)} is not in the list of references."
    return report(CHECK, outline.span_of(use), confidence, message, about, (), _addition(use, review))


def _addition(use: Use, review: Review) -> Iterator[Fix]:
    """A line after the last entry, in its style. Nothing is known of a bare "[7]"."""
    outline, citation = review.outline, use.citation
    inner = (other for other in use.fellows if other.form is Form.DESIGNATION and citation.start <= other.start)
    designation = next((other for other in inner if other.end <= citation.end), None)
    if (
        not designation
        or not outline.listed
        or (outline.listed[-1].entry.key.isdecimal() and citation.form is Form.KEY)
    ):
        return
    written = outline.blocks[use.block].text[designation.start : designation.end]
    title = "".join(f", {record.title}" for record in review.library.records(designation.name)[:1] if record.title)
    for edit in new_entry(outline, written, title):
        yield Fix(f"Add {written} to the references", (edit,))


def new_entry(outline: Outline, written: str, title: str = "") -> Iterator[Edit]:
    """Nothing if there is no list, or its style cannot be followed."""
    if not outline.listed:
        return
    last, text = outline.listed[-1], outline.source.text
    block, whole = outline.blocks[last.block], outline.whole(last.block)
    line_start = text.rfind("\n", 0, whole.start) + 1
    marker = found[0] if (found := _MARKER.match(text, line_start)) else ""
    if block.cell or last.entry.listing is Listing.MARKED or last.entry.key not in marker or not marker.strip():
        return
    key = str(int(last.entry.key) + 1) if last.entry.key.isdecimal() else written.replace(" ", "")
    newline = "\r\n" if "\r\n" in text else "\n"
    line = f"{marker.replace(last.entry.key, key) if last.entry.key else marker}{written}{title}."
    end = len(text[: (text + "\n").index("\n", whole.end)].rstrip("\r"))
    gap = newline if block.kind is BlockKind.ITEM else newline * 2
    yield Edit(Span(outline.path, end, end), gap + line)
