"""A finding or a waiver with the passages that it is about."""

from typing import NamedTuple

from coherence_ls.checks.matched import MODULES as MATCHED
from coherence_ls.cli.report_html.passages import Passage, Quoter
from coherence_ls.expert.explanation import Explanation
from coherence_ls.model.finding import Finding
from coherence_ls.project.silencing import Waived
from coherence_ls.project.suppression import Suppression

_MOST_RELATED = 4


class Card(NamedTuple):
    finding: Finding
    message: str
    passage: Passage
    related: list[tuple[str, Passage]]  # each with its remark
    left_out: int  # of the related passages
    fixes: list[str]
    explanation: Explanation | None = None


class Acceptance(NamedTuple):
    card: Card
    reason: str
    is_comment: bool


def card(finding: Finding, quoter: Quoter) -> Card:
    tidy = quoter.names.in_message
    # Such a message ends by quoting the other passage, which here stands just below it.
    message = finding.message.partition(": “")[0] + "." if _ends_in_quotation(finding) else finding.message
    related = [(tidy(other.message), quoter.passage(other.span)) for other in finding.related[:_MOST_RELATED]]
    fixes = [tidy(fix.title) for fix in finding.fixes]
    return Card(
        finding, tidy(message), quoter.passage(finding.span), related, len(finding.related) - len(related), fixes
    )


def acceptance(waived: Waived, quoter: Quoter) -> Acceptance:
    return Acceptance(card(waived.finding, quoter), waived.reason, isinstance(waived.by, Suppression))


def _ends_in_quotation(finding: Finding) -> bool:
    return finding.code in MATCHED and finding.message.endswith("”") and finding.message.count(": “") == 1
