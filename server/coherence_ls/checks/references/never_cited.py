"""An entry in the list of references is never cited.

## What it does

Looks for the entry's key, designation, link or title in the rest of the document. If the document cites fewer than half
of its entries, or calls the list a bibliography, the finding is only a hint.

## Why it matters

The entry is left over from deleted text, or a citation that should be there is missing.

## Example

    Size the pump as [1] describes.

    ## References
    1. Pump selection guide.
    2. Valve catalogue.

## Fix

Remove the entry, unless that would renumber those after it. It is never safe.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from coherence_ls.checks.base import Check
from coherence_ls.checks.references.identity import words_of
from coherence_ls.checks.references.outline import DESIGNATED, Listed, Outline, Volume
from coherence_ls.checks.references.resolution import DOUBTFUL, LIKELY, described
from coherence_ls.checks.references.review import Review, report
from coherence_ls.extract.references.grammar import key_of
from coherence_ls.model.document import PLACEHOLDER, BlockKind, Span
from coherence_ls.model.finding import Edit, Finding, Fix, Kind
from coherence_ls.model.references import Citation, Form, Listing, Status

CHECK = Check("never-cited", Kind.REFERENCE, __doc__)
_PHRASE_BREAK = re.compile(r"[,;:()\"“”]|\. ")
_SHOWN = 60


def findings(review: Review) -> Iterator[Finding]:
    outline = review.outline
    if not outline.listed:
        return
    cited = {key_of(use.citation.name) for use in outline.uses}
    cited |= {key_of(c.name) for e in outline.entries for c in e.citations if c.form is Form.KEY and c.start}
    # The entries of a bibliography database have no prose, and are printed only if they are cited.
    printed = [listed for listed in outline.listed if listed.entry.text != PLACEHOLDER]
    idle = [listed for listed in printed if not _is_cited(listed, cited, review)]
    for listed in idle:
        entry = listed.entry
        is_expected = entry.listing is not Listing.BACKGROUND and 2 * len(idle) <= len(outline.listed)
        is_link = not entry.key and ("://" in entry.text or any(found.form is Form.LINK for found in listed.citations))
        if entry.key or is_expected:
            name = f"[{entry.key}]" if entry.key else f'"{entry.text[: _word_end(entry.text, _SHOWN)]}"'
            confidence = LIKELY if is_expected and not is_link else DOUBTFUL
            span = outline.span(listed.block, 0, _word_end(outline.blocks[listed.block].text, entry.start + _SHOWN))
            message = f"{name} is in the list of references, but is never cited."
            yield report(CHECK, span, confidence, message, entry.text, (), _removal(listed, outline))


def _word_end(text: str, limit: int) -> int:
    """The end of the last whole word within the limit."""
    if len(text) <= limit:
        return len(text)
    return space if (space := text.rfind(" ", 0, limit + 1)) > 0 else limit


def _is_cited(listed: Listed, cited: set[str], review: Review) -> bool:
    entry, outline = listed.entry, review.outline
    if entry.listing is Listing.MARKED and review.library.citing(entry.key):
        return True
    if entry.key.isdecimal():
        if any(use.citation.name == entry.key and use.citation.form is Form.KEY for use in outline.uses):
            return True
    elif entry.key and key_of(entry.key) in cited:
        return True
    own = (found for found in listed.citations if found.form in (*DESIGNATED, Form.LINK))
    if any(key_of(found.name) in cited and not _is_subject(found, listed, outline) for found in own):
        return True
    paths = {volume.outline.path for volume in described(outline, listed, review.library)}
    for found in review.resolutions:
        holders = [place.outline for place in found.places] or [volume.outline for volume in found.volumes[:1]]
        if any(place.outline is outline and place.block == listed.block for place in found.places):
            return True
        if found.status is not Status.NOT_CHECKED and any(holder.path in paths for holder in holders):
            return True
    return _is_mentioned(listed, outline)


def _is_subject(citation: Citation, listed: Listed, outline: Outline) -> bool:
    """A code that other entries have too is the name of the product, not of this document."""
    others = (found.name for other in outline.listed if other is not listed for found in other.citations)
    return citation.form is Form.CODE and citation.name in others


def _is_mentioned(listed: Listed, outline: Outline) -> bool:
    """By its key in a listing or a comment, by a number, or by a phrase of its title."""
    entry, whole = listed.entry, outline.whole(listed.block)
    text = outline.source.text[: whole.start] + outline.source.text[whole.end :]
    if entry.key and (f"[{entry.key}]" if len(entry.key) < 4 else entry.key) in text:
        return True
    numbers = [found.name.split()[-1] for found in listed.designations if found.form is Form.DESIGNATION]
    if any(len(number) > 2 and re.search(rf"{re.escape(number)}(?!\d)", text) for number in numbers):
        return True
    if (entry.key and not entry.key.isdecimal()) or numbers:
        return False
    body = outline.volumes[0].remembered(_body)
    own = " ".join(outline.volumes[0].identity.title)
    phrases = [words_of(phrase) for phrase in _PHRASE_BREAK.split(entry.text[entry.start :])]
    pairs = [pair for phrase in phrases for pair in pairwise(phrase) if pair[1] in outline.words.documents]
    names = [" ".join(words) for words in (*phrases, *pairs) if len(words) > 1 or not entry.key]
    return any(name and name not in own and name in body for name in names)


def _body(volume: Volume) -> str:
    """The file without its first block and its list, in lower case and on one line."""
    outline, text = volume.outline, volume.outline.source.text
    before = text[outline.whole(0).end : outline.whole(outline.listed[0].block).start]
    return " ".join((before + text[outline.whole(outline.listed[-1].block).end :]).lower().split())


def _removal(listed: Listed, outline: Outline) -> Iterator[Fix]:
    block, text, whole = outline.blocks[listed.block], outline.source.text, outline.whole(listed.block)
    renumbers = block.label.isdecimal() and listed is not outline.listed[-1]
    if block.kind in (BlockKind.ITEM, BlockKind.PARAGRAPH) and not renumbers:
        start, end = text.rfind("\n", 0, whole.start) + 1, text.find("\n", whole.end) + 1 or len(text)
        yield Fix("Remove the entry", (Edit(Span(outline.path, start, end), ""),))
