"""What became of each statement: it agrees, it conflicts, or it was not checked."""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from coherence_ls.cli.report_html.passages import Quoter, Snippet
from coherence_ls.expert.pairs import entries_in
from coherence_ls.model.finding import Severity
from coherence_ls.model.statement import NEVER_COMPARED

_IDLE = {force: f"It is {what}" for force, what in NEVER_COMPARED.items()}


class Outcome(StrEnum):
    AGREES = "agrees"
    CONFLICTS = "conflicts"
    NOT_CHECKED = "not checked"


class Judged(NamedTuple):
    stated: Snippet
    outcome: Outcome
    other: Snippet | None  # what it was compared with
    remark: str = ""


def judged(path: str, quoter: Quoter) -> Iterator[Judged]:
    """In order. The outcomes add up to `project.coverage(path)`."""
    matched = quoter.project.matched
    disputed = {finding.span: finding for finding in matched.findings(path)}
    entries = {(entry.block, entry.statement): entry for entry in matched.judge.entries(path)}
    for block, statements in enumerate(quoter.project.facts(path).statements):
        for statement in statements:
            stated = quoter.snippet(path, block, statement)
            entry, finding = entries.get((block, statement)), disputed.pop(stated.span, None)
            opponents = entries_in(finding.related[0].span, matched.judge) if finding else []
            opponent = quoter.entry(opponents[0]) if opponents else None
            if finding and finding.severity is not Severity.HINT:
                yield Judged(stated, Outcome.CONFLICTS, opponent)
            elif entry and (agreed := matched.judge.agreement(entry)):
                yield Judged(stated, Outcome.AGREES, quoter.entry(agreed.entry))
            else:
                remark = "May conflict with" if opponent else _IDLE.get(statement.force, "")
                yield Judged(stated, Outcome.NOT_CHECKED, opponent, remark)
