"""One standard is cited in two editions, or under two titles.

## What it does

Compares the dated designations and the entries of all the documents. It reports the older edition, and each of two
titles that have no word in common.

## Why it matters

Two parts of one project then work to different rules, or one of the numbers is wrong.

## Example

    design:     The frame is welded to ISO 3834-2:2021.
    checklist:  Check the welder's certificate against ISO 3834-2:2005.

## Fix

Cite the later edition. It is never safe.
"""

from collections.abc import Iterator

from coherence_ls.checks.base import Check
from coherence_ls.checks.references import superseded
from coherence_ls.checks.references.outline import Listed, Outline, Use
from coherence_ls.checks.references.resolution import DOUBTFUL, LIKELY
from coherence_ls.checks.references.review import Review, report
from coherence_ls.checks.references.topics import stems
from coherence_ls.model.finding import Edit, Finding, Fix, Kind, Related
from coherence_ls.model.references import Form

CHECK = Check("inconsistent-citation", Kind.REFERENCE, __doc__)
_NEARBY = 4  # blocks: editions named so close together are being compared, or offered as alternatives


def findings(review: Review) -> Iterator[Finding]:
    dated: dict[tuple[str, int], list[Use]] = {}
    for use in _dated(review.outline):
        dated.setdefault((use.citation.name, use.citation.edition), []).append(use)
    for uses in dated.values():
        yield from _edition(uses, review)
    for listed in review.outline.listed:
        yield from _title(listed, review)


def _dated(outline: Outline) -> list[Use]:
    in_entries = (Use(listed.block, found, ()) for listed in outline.listed for found in listed.citations)
    uses = (use for use in (*outline.uses, *in_entries) if use.citation.edition)
    return [use for use in uses if use.citation.form is Form.DESIGNATION and not use.citation.is_history]


def _edition(uses: list[Use], review: Review) -> Iterator[Finding]:
    outline, library = review.outline, review.library
    name, edition = uses[0].citation.name, uses[0].citation.edition
    later = [(year, other) for year, other in library.editions(name) if year > edition and not other.is_standard]
    if not later or superseded.successor(name, edition, library, outline):
        return
    year, other = max(later, key=lambda pair: pair[0])
    rival = next(use for use in _dated(other) if (use.citation.name, use.citation.edition) == (name, year))
    is_side_by_side = other is outline and any(abs(use.block - rival.block) <= _NEARBY for use in uses)
    if is_side_by_side:
        return
    review.consulted.add(other.path)
    where = "this document" if other is outline else other.source.name
    edits = tuple(Edit(outline.span(use.block, use.citation.end - 4, use.citation.end), str(year)) for use in uses)
    yield report(
        CHECK,
        outline.span_of(uses[0]),
        DOUBTFUL if outline.is_published else LIKELY,
        f"{name} is cited in its {edition} edition here, and in its {year} edition in {where}.",
        f"{name}:{edition}",
        [Related(other.span_of(rival), other.written(rival))],
        [Fix(f"Change to the {year} edition", edits)],
    )


def _title(listed: Listed, review: Review) -> Iterator[Finding]:
    outline = review.outline
    if len(listed.designations) != 1 or (designation := listed.designations[0]).form is not Form.DESIGNATION:
        return
    if review.library.records(designation.name) or " " in designation.name.partition(" ")[2]:
        return  # a catalogue settles it; and a code of regulations has a title for each subpart
    for other in review.library.describing(designation.name):
        for rival in other.listed:
            is_same = [found.name for found in rival.designations] == [designation.name]
            if (
                is_same
                and rival is not listed
                and not (rival.is_miskeyed or listed.is_miskeyed)
                and _differ(listed, rival, outline.language)
            ):
                review.consulted.add(other.path)
                span = outline.span(listed.block, designation.start, designation.end)
                message = f'{designation.name} is listed as "{_title_of(rival)}" in {other.source.name}.'
                others = [Related(other.whole(rival.block), _title_of(rival))]
                confidence = (
                    LIKELY if listed.entry.title and rival.entry.title and not outline.is_published else DOUBTFUL
                )
                yield report(CHECK, span, confidence, message, designation.name, others)
                return


def _title_of(listed: Listed) -> str:
    return listed.entry.title or listed.entry.text[listed.designations[0].end :].strip(" ,.:")


def _differ(one: Listed, other: Listed, language: str) -> bool:
    titles = stems(_title_of(one), language), stems(_title_of(other), language)
    return min(map(len, titles)) > 1 and titles[0].isdisjoint(titles[1])
