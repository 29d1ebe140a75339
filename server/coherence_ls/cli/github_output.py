"""Findings as workflow commands, which GitHub Actions shows as annotations on the changed lines."""

import os
from collections.abc import Iterator

from coherence_ls.cli import json_output
from coherence_ls.cli.report import Report
from coherence_ls.cli.terminal import printable, relative
from coherence_ls.cli.text_output import location
from coherence_ls.model.finding import Finding, Severity
from coherence_ls.project.problem import Problem
from coherence_ls.project.project import Project

_COMMANDS = {Severity.ERROR: "error", Severity.WARNING: "warning", Severity.HINT: "notice"}
_IN_MESSAGE = {ord("%"): "%25", ord("\r"): "%0D", ord("\n"): "%0A"}
_IN_PROPERTY = _IN_MESSAGE | {ord(":"): "%3A", ord(","): "%2C"}


def annotations(report: Report, problems: list[Problem]) -> Iterator[str]:
    for problem in problems:
        yield _command("error", problem.path, [problem.message], title="Not checked")
    for project, finding in report.findings:
        yield _finding(project, finding)
    for unused in report.unused:
        yield _command("notice", unused.path, [unused.message], title="Unused waiver", line=unused.line or 1)


def _finding(project: Project, finding: Finding) -> str:
    where = project.where(finding.span)
    lines = [
        f"{where}: {finding.message}" if where else finding.message,
        *(f"See {location(project, related.span)}: {related.message}" for related in finding.related),
        *(f"Fix: {fix.title}" for fix in finding.fixes),
        f"Id: {finding.id}",
    ]
    start, end = json_output.place(project, finding.span)["range"].values()
    place = {"line": start["line"], "endLine": end["line"]}
    if start["line"] == end["line"]:  # GitHub takes columns only then
        place |= {"col": start["column"], "endColumn": end["column"]}
    return _command(_COMMANDS[finding.severity], finding.span.path, lines, title=finding.code, **place)


def _command(name: str, path: str, lines: list[str], **properties: object) -> str:
    pairs = {"file": _from_repository(path), **properties}
    written = ",".join(f"{key}={printable(str(value).translate(_IN_PROPERTY))}" for key, value in pairs.items())
    message = "\n".join(map(printable, lines)).translate(_IN_MESSAGE)
    return f"::{name} {written}::{message}"


def _from_repository(path: str) -> str:
    """GitHub counts paths from the checkout, in whichever folder a step runs."""
    checkout = os.environ.get("GITHUB_WORKSPACE", "").rstrip(os.sep)
    if checkout and path.startswith(checkout + os.sep):
        return path.removeprefix(checkout + os.sep).replace(os.sep, "/")
    return relative(path)
