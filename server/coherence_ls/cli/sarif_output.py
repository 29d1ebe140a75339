"""Findings as SARIF 2.1.0, for code scanning and other viewers."""

import os
from inspect import cleandoc
from pathlib import Path
from urllib.parse import quote

from coherence_ls import __version__
from coherence_ls.checks.base import Check
from coherence_ls.checks.registry import CHECKS
from coherence_ls.cli import json_output
from coherence_ls.cli.json_output import Json
from coherence_ls.cli.report import Report
from coherence_ls.cli.terminal import relative
from coherence_ls.model.document import Span
from coherence_ls.model.finding import Finding, Fix, Severity
from coherence_ls.project.findings import can_apply
from coherence_ls.project.problem import Problem
from coherence_ls.project.project import Project

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_LEVELS = {Severity.ERROR: "error", Severity.WARNING: "warning", Severity.HINT: "note"}


def log(report: Report, problems: list[Problem]) -> Json:
    rules = [_rule(check) for _, check in sorted(CHECKS.items())]
    notifications = [
        *(_notification("error", problem.path, problem.message) for problem in problems),
        *(_notification("note", unused.path, unused.message, unused.line) for unused in report.unused),
    ]
    run = {
        "tool": {"driver": {"name": "coherence-ls", "version": __version__, "rules": rules}},
        "columnKind": "unicodeCodePoints",
        "newlineSequences": ["\r\n", "\n", "\r"],
        "invocations": [{"executionSuccessful": not problems, "toolExecutionNotifications": notifications}],
        "results": [_result(project, finding) for project, finding in report.findings],
    }
    return {"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}


def _rule(check: Check) -> Json:
    page = cleandoc(check.documentation or check.code)
    paragraphs = [" ".join(part.split()) for part in page.split("\n\n") if not part.startswith("#")]
    return {
        "id": check.code,
        "name": check.code.title().replace("-", ""),
        "shortDescription": {"text": paragraphs[0]},
        "fullDescription": {"text": " ".join(paragraphs[:2])},
        "help": {"text": page.replace("\n## ", "\n"), "markdown": page},
        "properties": {"tags": [check.kind]},
    }


def _result(project: Project, finding: Finding) -> Json:
    related = [
        {"id": number, **_location(project, other.span), "message": _message(other.message)}
        for number, other in enumerate(finding.related, 1)
    ]
    return {
        "ruleId": finding.code,
        "level": _LEVELS[finding.severity],
        "message": _message(finding.message),
        "locations": [_location(project, finding.span)],
        "relatedLocations": related,
        "partialFingerprints": {"coherenceId/v1": finding.id},
        "fixes": [_fix(project, fix) for fix in dict.fromkeys(finding.fixes) if fix.edits and can_apply(fix)],
        "properties": {"kind": finding.kind, "confidence": round(finding.confidence, 2)},
    }


def _fix(project: Project, fix: Fix) -> Json:
    replacements: dict[str, list[Json]] = {}
    for edit in sorted(fix.edits, key=lambda edit: edit.span.start):
        replacement = {"deletedRegion": _region(project, edit.span), "insertedContent": {"text": edit.text}}
        replacements.setdefault(edit.span.path, []).append(replacement)
    changes = [{"artifactLocation": _artifact(path), "replacements": each} for path, each in replacements.items()]
    return {"description": _message(fix.title), "artifactChanges": changes, "properties": {"safe": fix.safe}}


def _location(project: Project, span: Span) -> Json:
    region = {**_region(project, span), "snippet": {"text": project.text(span.path)[span.start : span.end]}}
    location: Json = {"physicalLocation": {"artifactLocation": _artifact(span.path), "region": region}}
    return {**location, "logicalLocations": [{"name": where}]} if (where := project.where(span)) else location


def _region(project: Project, span: Span) -> Json:
    start, end = json_output.place(project, span)["range"].values()
    return {
        "startLine": start["line"],
        "startColumn": start["column"],
        "endLine": end["line"],
        "endColumn": end["column"],
    }


def _artifact(path: str) -> Json:
    name = relative(path)
    if name.startswith("../") or Path(name).is_absolute():  # SARIF allows no ".."
        return {"uri": Path(path).as_uri()}
    return {"uri": quote(os.fsencode(name)), "uriBaseId": "%SRCROOT%"}


def _notification(level: str, path: str, message: str, line: int = 0) -> Json:
    place = {"artifactLocation": _artifact(path), **({"region": {"startLine": line}} if line else {})}
    return {"level": level, "message": _message(message), "locations": [{"physicalLocation": place}]}


def _message(text: str) -> Json:
    """In SARIF, "{0}" is a placeholder and "[text](address)" is a link."""
    text = text.replace("{", "{{").replace("}", "}}")
    if "](" in text:
        text = text.replace("\\", "\\\\").replace("[", "\\[").replace("]", "\\]")
    return {"text": text}
