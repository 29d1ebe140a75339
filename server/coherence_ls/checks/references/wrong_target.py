"""The cited part exists, but is about something else; or an entry's key, number and title disagree.

## What it does

Compares the citing sentence, or a title quoted beside the number, with the cited part. It reports only if they have
little in common and another part fits clearly better. It also compares an entry's key with the designation in it, and
its title with the one in a catalogue.

## Why it matters

A number that has slipped by one still looks right, and no link checker sees it.

## Example

    ## 4 Wiring
    ## 5 Pressure test
    …
    Carry out the pressure test of Section 4.

## Fix

Cite the part that fits, or make the designation match the key. It is never safe.
"""

from collections.abc import Iterator

from coherence_ls.checks.base import Check
from coherence_ls.checks.references.outline import DESIGNATED, Listed, Place
from coherence_ls.checks.references.resolution import DOUBTFUL, LIKELY, SURE, Resolution
from coherence_ls.checks.references.review import Review, describe, related, report
from coherence_ls.checks.references.topics import Comparison, Stems, stems, text_of, title_of, topic_of
from coherence_ls.model.document import BlockKind
from coherence_ls.model.finding import Edit, Finding, Fix, Kind
from coherence_ls.model.references import Form, Part

CHECK = Check("wrong-target", Kind.REFERENCE, __doc__)
_GOOD_FIT = 1.2
_CLEARLY, _SOMEWHAT = 3.0, 2.0  # how many times better the rival fits
_SHARED_WORDS = 4  # what a rival needs if its title does not fit


def findings(review: Review) -> Iterator[Finding]:
    for found in review.resolutions:
        if found.places and (verdict := better(found, review)):
            rival, confidence = verdict
            use, cited = found.use, found.places[0]
            written = review.outline.written(use)
            about = f'is "{cited.target.title}"' if cited.target.title else "is about something else"
            message = f"{written} {about}; {describe(rival)} fits better."
            others = related(cited), related(rival)
            span = review.outline.span_of(use)
            yield report(CHECK, span, confidence, message, written, others, review.repointing(use, rival))
    for listed in review.outline.listed:
        yield from _entry(listed, review)


def better(found: Resolution, review: Review) -> tuple[Place, float] | None:
    """The part that the citation more likely means, and how likely."""
    use, outline, cited = found.use, review.outline, found.places[0]
    citation = use.citation
    if cited.target.part is Part.ANCHOR or outline.blocks[use.block].kind is BlockKind.CONTENTS:
        return None
    if found.confidence <= DOUBTFUL or citation.is_history or citation.is_loose:
        return None
    if quoted := stems(citation.title, outline.language):
        if any(quoted & title_of(place) for place in found.places):
            return None
        if rival := next((place for place in _peers(found) if title_of(place) == quoted), None):
            return rival, SURE
    topic = topic_of(use, outline)
    if not topic or any(_agrees(topic, place, found) for place in found.places):
        return None
    return _by_topic(topic, found, review)


def _agrees(topic: Stems, place: Place, found: Resolution) -> bool:
    """Most citations are settled here, before the rest of the document is read."""
    title = title_of(place)
    is_link = found.use.citation.form is not Form.NUMBER
    if title and len(topic & title) * (len(title) if is_link else 2) >= len(title):
        return True
    return place.outline.is_standard is False and place.block <= found.use.block < place.end and not found.use.citation.document


def _peers(found: Resolution) -> list[Place]:
    cited = found.places[0]
    volume = next(volume for volume in found.volumes if cited in volume.places)
    return [place for place in volume.places if place.target.part is cited.target.part and _is_citable(place, found)]


def _is_citable(place: Place, found: Resolution) -> bool:
    if found.use.citation.form is Form.NUMBER:
        return bool(place.target.name)
    return place.outline.blocks[place.block].kind in (BlockKind.HEADING, BlockKind.CAPTION) and bool(place.block)


def _by_topic(topic: Stems, found: Resolution, review: Review) -> tuple[Place, float] | None:
    cited = found.places[0]
    home = [volume for volume in found.volumes if volume.outline is cited.outline and cited in volume.places]
    comparison = Comparison(topic, home, (review.outline, found.use.block))
    own = max(comparison.cited(place) for place in found.places)
    rivals = (pair for pair in comparison.rivals(cited.target.part) if _is_citable(pair[1], found))
    fit, rival = next(rivals, (own, cited))
    import os
    if os.environ.get("RD") and fit.score > 1.3 * own.score and fit.score > .7: print("DBG", os.path.basename(review.outline.path), review.outline.written(found.use), "own %.1f %.1f %d"%own, "riv %.1f %.1f %d"%fit, len(topic), describe(cited)[:35], "=>", describe(rival)[:45], "|", review.outline.blocks[found.use.block].text[slice(*found.use.citation.topic)][-130:], file=__import__("sys").stderr)
    if rival is cited or fit.score < max(_GOOD_FIT, _SOMEWHAT * own.score):
        return None
    is_clear = fit.score >= _CLEARLY * own.score and (fit.in_title >= 0.5 or fit.shared >= _SHARED_WORDS)
    return rival, min(found.confidence, LIKELY if is_clear else DOUBTFUL)


def _entry(listed: Listed, review: Review) -> Iterator[Finding]:
    outline, entry = review.outline, listed.entry
    keys = [found for found in listed.citations if found.form in DESIGNATED and found.end <= entry.start]
    given = listed.designations
    if keys and (same := [found for found in given if found.name.split()[0] == keys[0].name.split()[0]]):
        key, last = keys[0], same[-1]
        if key.form is Form.DESIGNATION and not any(_is_same(found.name, key.name) for found in same):
            text = outline.blocks[listed.block].text
            span = outline.span(listed.block, last.start, last.end)
            number = Edit(outline.span(listed.block, last.name_start, last.end), text[key.name_start : key.end])
            message = f"The entry with the key {entry.key} describes {text[last.start : last.end]}."
            yield report(CHECK, span, LIKELY, message, entry.key, (), [Fix(f"Change to {key.name}", (number,))])
            return
    for designation in (keys or given[-1:] if len(given) < 2 else keys)[:1]:
        titles = [record.title for record in review.library.records(designation.name) if record.title]
        written = stems(entry.text, outline.language)
        known = stems(" ".join(titles), outline.language)
        if entry.title and len(known) > 1 and known.isdisjoint(written):
            start = max(outline.blocks[listed.block].text.find(entry.title), 0)
            span = outline.span(listed.block, start, start + len(entry.title))
            fix = Fix(f'Change to "{titles[0]}"', (Edit(span, titles[0]),))
            yield report(CHECK, span, LIKELY, f'{designation.name} is "{titles[0]}".', designation.name, (), [fix])


def _is_same(one: str, other: str) -> bool:
    """A key may leave out the dots, a part's number or a revision."""
    one, other = ("".join(filter(str.isalnum, name)) for name in (one, other))
    return one.startswith(other) or other.startswith(one)
