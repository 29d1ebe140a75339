"""Results as JSON. The shapes are a contract with other tools: see docs/commands.md."""

import json
from typing import Any

import click

from coherence_ls.cli.terminal import relative
from coherence_ls.model.document import Span
from coherence_ls.model.finding import Finding, Fix
from coherence_ls.project.project import Project

Json = dict[str, Any]


def echo(**content: object) -> None:
    click.echo(json.dumps({"version": 1, **content}))


def place(project: Project, span: Span) -> Json:
    def point(offset: int) -> Json:
        line, column = project.lines(span.path).position(offset)
        return {"line": line + 1, "column": column + 1}

    found = {"file": relative(span.path), "range": {"start": point(span.start), "end": point(span.end)}}
    return {**found, "where": where} if (where := project.where(span)) else found


def passage(project: Project, span: Span) -> Json:
    return {**place(project, span), "text": project.text(span.path)[span.start : span.end]}


def finding(project: Project, finding: Finding) -> Json:
    return {
        "id": finding.id,
        **passage(project, finding.span),
        "kind": finding.kind,
        "code": finding.code,
        "severity": finding.severity,
        "confidence": round(finding.confidence, 2),
        "message": finding.message,
        "related": [{**place(project, related.span), "message": related.message} for related in finding.related],
        "fixes": [_fix(project, fix) for fix in finding.fixes],
    }


def _fix(project: Project, fix: Fix) -> Json:
    edits = [{**place(project, edit.span), "text": edit.text} for edit in fix.edits]
    return {"title": fix.title, "safe": fix.safe, "edits": edits}
