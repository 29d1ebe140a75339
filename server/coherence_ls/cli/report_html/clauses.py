"""The limits of a cited clause that no statement answers."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from coherence_ls.checks.matched import kind_of
from coherence_ls.cli.report_html.passages import Place, Quoter, Snippet, block_at
from coherence_ls.matching.entry import Entry
from coherence_ls.model.document import Block, BlockKind
from coherence_ls.model.finding import Severity
from coherence_ls.model.references import CitationReport, Destination, Part, Status
from coherence_ls.model.statement import Force
from coherence_ls.project.project import Project

_PARTS = (Part.SECTION, Part.ANNEX, Part.TABLE)
_LIMITS = (Force.REQUIREMENT, Force.RECOMMENDATION)


class CitedClause(NamedTuple):
    destination: Destination
    place: Place
    cited_in: list[str]
    limits: int
    unanswered: list[Snippet]


def cited_clauses(citations: Iterable[CitationReport], quoter: Quoter) -> Iterator[CitedClause]:
    """Those of the standards that set a limit. A limit counts once, under the narrowest clause that is cited."""
    project, citers = quoter.project, defaultdict[Destination, set[str]](set)
    for citation in citations:
        to = citation.destination
        if to and to.part in _PARTS and citation.status is Status.RESOLVED and project.is_standard(to.span.path):
            citers[to].add(quoter.names.of(citation.span.path))
    answered = set(_answered(project)) if citers else set()
    for destination, limits in _limits(project, citers):
        unanswered = [quoter.entry(limit) for limit in limits if limit not in answered]
        place = quoter.place(destination.span)
        yield CitedClause(destination, place, sorted(citers[destination]), len(limits), unanswered)


def _answered(project: Project) -> Iterator[Entry]:
    """By any document, rightly or wrongly. A hint is no answer, and one statement may answer several like clauses."""
    judge = project.matched.judge
    for path in project.paths():
        for stated in () if project.is_standard(path) else judge.entries(path):
            if agreed := judge.agreement(stated):
                yield agreed.entry
                candidates = judge.candidates(stated, True)
                yield from (each.entry for each in candidates if each.likeness > 0 and not each.comparison.conflicts)
            verdict = project.matched.verdict(stated)
            if verdict and project.matched.losses.severity(verdict.confidence, kind_of(stated)) is not Severity.HINT:
                yield verdict.dispute.against.entry


def _limits(project: Project, cited: Iterable[Destination]) -> Iterator[tuple[Destination, list[Entry]]]:
    by_file = defaultdict[str, list[Destination]](list)
    for destination in sorted(cited, key=lambda destination: (destination.span.start, destination.label)):
        by_file[destination.span.path].append(destination)
    for path, destinations in sorted(by_file.items()):
        document = project.facts(path).document
        sections = (target for target in project.targets(path) if target.part is Part.SECTION)
        labels = {block_at(document, section.span.start): section.label for section in sections}
        owners: dict[int, Destination] = {}
        for destination in destinations:  # an inner clause starts later, and so prevails
            first = block_at(document, destination.span.start)
            owners |= dict.fromkeys(range(first, _end(document.blocks, first, destination, labels)), destination)
        limits = defaultdict[Destination, list[Entry]](list)
        for entry in project.matched.judge.entries(path):
            if entry.block in owners and entry.statement.force in _LIMITS:
                limits[owners[entry.block]].append(entry)
        yield from ((destination, limits[destination]) for destination in destinations if destination in limits)


def _end(blocks: list[Block], first: int, cited: Destination, labels: dict[int, str]) -> int:
    """The first block that is no longer part of what is cited."""
    for number in range(first + 1, len(blocks)):
        block, label = blocks[number], labels.get(number, "")
        is_subclause = bool(cited.label) and label.startswith((f"{cited.label}.", f"{cited.label}("))
        if cited.part is Part.TABLE:
            has_ended = block.cell is None
        elif blocks[first].kind is BlockKind.HEADING:
            has_ended = block.kind is BlockKind.HEADING and block.level <= blocks[first].level and not is_subclause
        else:
            has_ended = (block.kind is BlockKind.HEADING or bool(label)) and not is_subclause
        if has_ended:
            return number
    return len(blocks)
