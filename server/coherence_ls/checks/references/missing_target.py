"""The cited section, table, figure, anchor or file does not exist.

## What it does

Looks for the target in the document that the citation means. A document that was not supplied, or a part beyond the
supplied extract of a standard, is not checked.

## Why it matters

Numbers and anchors go stale whenever a document is rearranged, and the reader is sent nowhere.

## Example

    ## 6.3 Draining
    …
    Refill as described in Section 6.4.

## Fix

Cite the part that fits the sentence best, or the anchor or file with the nearest name. It is never safe.
"""

import os
from collections import defaultdict
from collections.abc import Iterator

from coherence_ls.checks.base import Check
from coherence_ls.checks.references import wrong_target
from coherence_ls.checks.references.identity import nearest_name
from coherence_ls.checks.references.outline import Place, Use
from coherence_ls.checks.references.resolution import DOUBTFUL, LIKELY, Resolution, linked_path
from coherence_ls.checks.references.review import Review, related, report
from coherence_ls.checks.references.topics import Comparison, topic_of
from coherence_ls.extract.references.grammar import key_of
from coherence_ls.model.finding import Edit, Finding, Fix, Kind
from coherence_ls.model.references import Form, Status

CHECK = Check("missing-target", Kind.REFERENCE, __doc__)
_FAIR_FIT = 0.8
_LIKE_AN_ANCHOR = 0.7
_A_FEW = 4
_MOST_SUGGESTIONS = 20  # for the links of one file: each costs a search of all the anchors or files


def findings(review: Review) -> Iterator[Finding]:
    missing = [found for found in review.resolutions if found.status is Status.MISSING]
    links = {found.use for found in missing if found.use.citation.form in (Form.LINK, Form.LABEL)}
    numbers = [found for found in missing if found.use.citation.form is Form.NUMBER]
    names = _link_names(review) if links else {}
    for count, found in enumerate(found for found in missing if found.use in links):
        broken, sound = (names.get((_sort(found), status), set()) for status in (Status.MISSING, Status.RESOLVED))
        yield _link(found, review, broken, sound, suggests=count < _MOST_SUGGESTIONS)
    # Where many are missing, the document speaks of another's parts, as an amendment does.
    cited = {found.use.citation.name for found in review.resolutions if found.use.citation.form is Form.NUMBER}
    is_usual = len({found.use.citation.name for found in numbers}) > max(_A_FEW, len(cited) / 4)
    ends = {(found.use.block, found.use.citation.end) for found in numbers}
    for found in numbers:
        block, citation, fellows = found.use
        around = (other for other in fellows if other.start <= citation.start < other.end)
        is_in_link = any(Use(block, other, fellows) in links for other in around)
        follows = citation.start == citation.name_start and (block, citation.topic[0]) in ends  # "Sections 3 and 4"
        if not is_in_link and not follows:
            yield _number(found._replace(confidence=DOUBTFUL) if is_usual else found, review)


def _number(found: Resolution, review: Review) -> Finding:
    use, outline = found.use, review.outline
    citation, home = use.citation, found.volumes[0].outline
    number = outline.blocks[use.block].text[citation.name_start : citation.end]
    where = "This document" if home is outline else home.source.name
    best = [
        place
        for place in _best_number(found, review)
        if not wrong_target.better(found._replace(places=(place,)), review)
    ]
    return report(
        CHECK,
        outline.span_of(use),
        min(found.confidence, DOUBTFUL if citation.is_history else 1),
        f"{where} has no {citation.part} {number}.",
        f"{citation.part} {citation.name}",
        map(related, best),
        (fix for place in best for fix in review.repointing(use, place)),
    )


def _best_number(found: Resolution, review: Review) -> list[Place]:
    """The part that fits the sentence, or else the last one before the missing number."""
    use, volume = found.use, found.volumes[0]
    part, name = use.citation.part, use.citation.name
    comparison = volume.remembered(Comparison, topic_of(use, review.outline))
    fitting = [place for _, place in comparison.rivals(part, _FAIR_FIT, review.outline, use.block) if place.target.name]
    if fitting:
        return fitting[:1]
    parent = name.rpartition(".")[0]
    siblings = [own for own in volume.names(part) if own.rpartition(".")[0] == parent] or [parent]
    return volume.find(part, siblings[-1])[:1]


def _link_names(review: Review) -> dict[tuple[tuple[Form, bool], Status], set[str]]:
    names = defaultdict(set)
    for found in review.resolutions:
        names[_sort(found), found.status].add(found.use.citation.name)
    return names


def _link(found: Resolution, review: Review, broken: set[str], sound: set[str], *, suggests: bool) -> Finding:
    """`broken` and `sound` are the names in the file's links of the same sort."""
    use, outline = found.use, review.outline
    name = use.citation.name
    # Where many are broken, the file was written for a larger whole, or for a generator with rules of its own.
    allowed = min(max(len(sound), use.citation.form is Form.LINK), _A_FEW * 2)
    confidence = DOUBTFUL if len(broken) > allowed else found.confidence
    span = outline.span_of(use)
    if not found.volumes:
        # The folder is missing too. One above the file may not have been supplied, but one beside it would have been.
        if sound and len(broken) == 1 and not name.startswith(".."):
            confidence = max(confidence, LIKELY)
        renamings = _nearest_file(found, review) if suggests else ()
        return report(CHECK, span, confidence, f"There is no file {name}.", name, (), renamings)
    home, anchor = found.volumes[0].outline, name.rpartition("#")[2]
    slug = nearest_name(key_of(anchor), home.slugs, _LIKE_AN_ANCHOR) if suggests else None
    nearest = [] if slug is None else [home.slugs[slug]]
    where = "This document" if home is outline else home.source.name
    message = f'{where} has no heading or anchor "{anchor}".'
    if use.citation.form is Form.LABEL:
        message = f'No document has the label "{name}".'
    fixes = (fix for place in nearest for fix in review.repointing(use, place))
    return report(CHECK, span, confidence, message, name, map(related, nearest), fixes)


def _sort(found: Resolution) -> tuple[Form, bool]:
    return found.use.citation.form, found.use.citation.name.startswith("#")


def _nearest_file(found: Resolution, review: Review) -> Iterator[Fix]:
    outline, name = review.outline, found.use.citation.name
    span = outline.span_of(found.use)
    wanted = os.path.basename(linked_path(name.partition("#")[0], outline) or "")  # noqa: PTH119
    is_whole = "#" not in name and outline.source.text[span.start : span.end] == name
    if is_whole and (nearest := review.library.nearest_file(wanted)):
        path = os.path.relpath(nearest, os.path.dirname(outline.path))  # noqa: PTH120
        path = path.replace(os.sep, "/").replace(" ", "%20")
        yield Fix(f"Change to {path}", (Edit(span, path),))
