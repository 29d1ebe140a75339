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
from itertools import pairwise

from coherence_ls.checks.base import Check
from coherence_ls.checks.references.extracts import is_loose
from coherence_ls.checks.references.outline import Listed, Outline, Place, Use, Volume
from coherence_ls.checks.references.resolution import DOUBTFUL, LIKELY, SURE, Resolution
from coherence_ls.checks.references.review import Review, describe, related, report
from coherence_ls.checks.references.topics import Comparison, Fit, Stems, stems, text_of, title_of, topic_of
from coherence_ls.model.document import BlockKind
from coherence_ls.model.finding import Edit, Finding, Fix, Kind
from coherence_ls.model.references import Form, Part, Scope

CHECK = Check("wrong-target", Kind.REFERENCE, __doc__)
_TITLES = (BlockKind.CONTENTS, BlockKind.CAPTION)
_GOOD_FIT = 1.2
_TELLING_WORD = 0.75
_SOLE_WORD = 0.99  # the score of a word that only one part has
_CLEARLY = 3.0  # how many times better the rival fits
_SHARED_WORDS = 3  # what a rival needs if its title does not fit
_ECHO = 4  # words: so many in common make a sentence a paraphrase of the part
_COMMON_WORDS = 0.5  # a lower score comes from words that many parts have
_JOINER = 10  # characters between the numbers of one citation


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
    if cited.target.part is Part.ANCHOR or outline.blocks[use.block].kind in _TITLES:
        return None
    if found.confidence <= DOUBTFUL or _is_in_company(use) or _is_kept_by_markup(use, outline):
        return None
    if quoted := stems(citation.title, outline.language):
        titles = [title_of(place) for place in found.places]
        if any(quoted <= title or (title and title <= quoted) for title in titles):
            return None
        peers = (place for place in _home(cited).places if _is_peer(place, found))
        if rival := next((place for place in peers if title_of(place) == quoted), None):
            return rival, SURE
        if any(quoted & title for title in titles):
            return None
    is_of_standard = citation.scope is Scope.CITED and cited.outline.is_standard
    is_idle = citation.is_history or (not is_of_standard and is_loose(use, outline, _home(cited)))
    topic = frozenset() if is_idle else topic_of(use, outline)
    if not topic or any(_agrees(topic, place, use, outline) for place in found.places):
        return None
    return _by_topic(topic, found, review)


def _is_kept_by_markup(use: Use, outline: Outline) -> bool:
    """A cross-reference that shows its target's number was picked from a list, and follows when the numbers change."""
    citation = use.citation
    return citation.form is Form.LABEL and outline.blocks[use.block].text[citation.start : citation.end][-1:].isdigit()


def _is_in_company(use: Use) -> bool:
    """One of "Sections 3 to 5" need not fit the sentence; and a link around a number is judged by the number."""
    citation = use.citation
    numbers = [other for other in use.fellows if other.form is Form.NUMBER]
    if citation.form is not Form.NUMBER:
        return any(citation.start < other.end <= citation.end for other in numbers)
    pairs = (pair for pair in pairwise(numbers) if pair[1].start == pair[1].name_start)
    return any(citation in pair and pair[1].start - pair[0].end <= _JOINER for pair in pairs)


def _agrees(topic: Stems, place: Place, use: Use, outline: Outline) -> bool:
    """Most citations are settled here, before the rest of the document is read."""
    title, citation = title_of(place), use.citation
    if place.holds(outline, use.block):
        return True
    if 2 * len(topic & title) >= len(title) > 0 and (title <= topic or not _spells_out_sibling(topic, place)):
        return True
    if 2 * len(topic & text_of(place)) > len(topic):
        return True
    wording = outline.blocks[use.block].text[citation.start : citation.end]
    names_it = (
        stems(wording, outline.language) & title
        or any(letter.isdigit() for letter in wording)
        or wording == place.target.label
    )
    return citation.form is not Form.NUMBER and bool(names_it)


def _spells_out_sibling(topic: Stems, cited: Place) -> bool:
    """Titles in one series often share a word, as "Roof drains" and "Floor drains" do, which then says nothing."""
    titles = _home(cited).remembered(_titles_in, _series(cited))
    return any(len(title) > 1 and title <= topic for title in titles)


def _titles_in(volume: Volume, series: str | Place | None) -> list[Stems]:
    return [title_of(place) for place in volume.places if _series(place) == series]


def _home(cited: Place) -> Volume:
    return [volume for volume in cited.outline.volumes if volume.start <= cited.block][-1]


def _is_peer(place: Place, found: Resolution) -> bool:
    """Whether the citation could point here instead."""
    cited = found.places[0]
    is_nested = place.block < cited.end and cited.block < place.end
    if is_nested or place.target.part is not cited.target.part:
        return False
    if found.use.citation.form is Form.NUMBER:
        return bool(place.target.name)
    return place.outline.blocks[place.block].kind in (BlockKind.HEADING, BlockKind.CAPTION)


def _sibling(place: Place, cited: Place) -> Place | None:
    """The part beside the cited one that is or holds `place`. A number mostly slips within its own series."""
    if _series(place) == _series(cited):
        return place
    return _sibling(place.parent, cited) if place.parent and place.parent.target.part is cited.target.part else None


def _series(place: Place) -> str | Place | None:
    return place.target.name.rpartition(".")[0] if place.target.name else place.parent


def _by_topic(topic: Stems, found: Resolution, review: Review) -> tuple[Place, float] | None:
    cited = found.places[0]
    comparison = _home(cited).remembered(Comparison, topic)
    own = max(comparison.cited(place) for place in found.places)
    if stray := _stray_clause(topic, own, comparison, found, review):
        return stray, min(found.confidence, LIKELY)
    needed = max(min(_GOOD_FIT, _TELLING_WORD * len(topic)), _CLEARLY * own.score)
    fitting = comparison.rivals(cited.target.part, needed, review.outline, found.use.block)
    rivals = [(fit, rival) for fit, rival in fitting if _is_peer(rival, found)]
    for fit, rival in rivals:
        sibling = _sibling(rival, cited) or (rival if _is_named(own, cited, fit, rival) else None)
        if not sibling or sibling.holds(review.outline, found.use.block):
            continue
        if _is_peer(sibling, found) and (_is_clear(own, cited, fit, rival) or _is_sole_home(own, cited, fit, topic)):
            return sibling, min(found.confidence, LIKELY if _may_slip(found.use, review.outline, rival) else DOUBTFUL)
    return (rivals[0][1], DOUBTFUL) if rivals and rivals[0][0].in_title else None


def _stray_clause(topic: Stems, own: Fit, comparison: Comparison, found: Resolution, review: Review) -> Place | None:
    """A standard's clause is cited for what it says, so one that says none of it is wrong if another clause does."""
    cited, citation = found.places[0], found.use.citation
    if citation.form is not Form.NUMBER or not cited.outline.is_standard or len(topic) < 2:
        return None
    needed = max(_SOLE_WORD, _CLEARLY * own.score)
    for fit, rival in comparison.rivals(cited.target.part, needed, review.outline, found.use.block):
        if own.shared:
            is_elsewhere = not cited.target.title or (fit.is_sole and not own.in_title and not own.is_sole)
            is_clear = own.shared == 1 and fit.shared >= _SHARED_WORDS and is_elsewhere
        else:
            is_clear = 2 * fit.shared >= len(topic) or fit.shared > 1
        if is_clear and _is_peer(rival, found):
            return rival
    return None


def _may_slip(use: Use, outline: Outline, rival: Place) -> bool:
    """A number goes wrong unseen. A label is chosen by its name, unless the text of the link names the rival."""
    citation = use.citation
    wording = stems(outline.blocks[use.block].text[citation.start : citation.end], outline.language)
    return citation.form is Form.NUMBER or bool(wording & title_of(rival))


def _is_named(own: Fit, cited: Place, fit: Fit, rival: Place) -> bool:
    """The sentence spells out the rival's title and has nothing of the cited part, so the series does not matter."""
    is_foreign = not own.shared or (own.score < _COMMON_WORDS and not cited.target.title)
    return is_foreign and fit.in_title == 1 and len(title_of(rival)) > 1


def _is_clear(own: Fit, cited: Place, fit: Fit, rival: Place) -> bool:
    if own.shared:  # then only a title that the sentence spells out will do, or a passage that it echoes
        is_spelt_out = fit.in_title == 1 and len(title_of(rival)) > 1
        is_echo = fit.shared >= _ECHO * own.shared and not own.in_title and len(title_of(cited)) > 1
        return (is_spelt_out or is_echo) and cited.target.part is not Part.FIGURE
    is_overview = bool(rival.target.title) and not title_of(rival)  # an introduction touches on everything
    if cited.target.title and not title_of(cited):
        return False  # anything may stand under "General"
    return fit.in_title >= 1 / 2 or (fit.shared >= _SHARED_WORDS and bool(cited.target.title) and not is_overview)


def _is_sole_home(own: Fit, cited: Place, fit: Fit, topic: Stems) -> bool:
    """The rival has most of the sentence's words, one of which no other part has. The cited has only common ones."""
    is_empty = own.score < _COMMON_WORDS and not own.in_title and len(title_of(cited)) > 1
    return is_empty and fit.is_sole and 2 * fit.shared > len(topic)


def _entry(listed: Listed, review: Review) -> Iterator[Finding]:
    outline, entry, key = review.outline, listed.entry, listed.keyed
    text = outline.blocks[listed.block].text
    if key and listed.is_miskeyed:
        given = [found for found in listed.designations if found.name.split()[0] == key.name.split()[0]][-1]
        number = Edit(outline.span(listed.block, given.name_start, given.end), text[key.name_start : key.end])
        message = f"The entry with the key {entry.key} describes {text[given.start : given.end]}."
        span = outline.span(listed.block, given.start, given.end)
        yield report(CHECK, span, LIKELY, message, entry.key, (), [Fix(f"Change to {key.name}", (number,))])
    elif entry.title and (subject := key or (listed.designations[0] if len(listed.designations) == 1 else None)):
        titles = [record.title for record in review.library.records(subject.name) if record.title]
        known = stems(" ".join(titles), outline.language)
        if len(known) > 1 and known.isdisjoint(stems(entry.text, outline.language)):
            start = text.index(entry.title)
            span = outline.span(listed.block, start, start + len(entry.title))
            fix = Fix(f'Change to "{titles[0]}"', (Edit(span, titles[0]),))
            yield report(CHECK, span, LIKELY, f'{subject.name} is "{titles[0]}".', subject.name, (), [fix])
