"""Statements as the tuple <term; operator; value; unit>, in text and JSON."""

from collections.abc import Iterator

from coherence_ls.cli import json_output, text_output
from coherence_ls.cli.terminal import printable
from coherence_ls.model.document import Span
from coherence_ls.model.facts import Facts
from coherence_ls.model.statement import Statement
from coherence_ls.model.tuples import as_tuple, items_and_unit
from coherence_ls.project.project import Project


def statements(facts: Facts) -> Iterator[tuple[Span, Statement]]:
    for block, in_block in enumerate(facts.statements):
        for statement in in_block:
            yield facts.document.span(block, statement.value.start, statement.value.end), statement


def as_text(project: Project, span: Span, statement: Statement) -> str:
    return f"{text_output.location(project, span)}: {printable(as_tuple(statement))}"


def as_json(project: Project, span: Span, statement: Statement) -> json_output.Json:
    items, unit = items_and_unit(statement.value)
    return {
        **json_output.passage(project, span),
        "term": statement.term.label,
        "operator": statement.value.operator,
        "value": items[0] if len(items) == 1 else items,
        "unit": unit,
        "dimension": statement.value.dimension,
        "property": statement.term.property,
        "force": statement.force,
        "clause": statement.clause,
    }
