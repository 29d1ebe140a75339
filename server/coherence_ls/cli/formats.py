"""Print a report in the format that was asked for."""

import json

import click
from msgspec.structs import asdict

from coherence_ls.cli import json_output, text_output
from coherence_ls.cli.report import Report
from coherence_ls.cli.terminal import relative, say
from coherence_ls.project.problem import Problem


def echo(form: str, report: Report, problems: list[Problem]) -> None:
    if form == "json":
        _echo_json(report)
    elif form == "sarif":
        from coherence_ls.cli import sarif_output

        click.echo(json.dumps(sarif_output.log(report, problems)))
    elif form == "github":
        from coherence_ls.cli import github_output

        for annotation in github_output.annotations(report, problems):
            click.echo(annotation)
    else:
        for project, finding in report.findings:
            click.echo(text_output.finding(project, finding))
        for path, line, message in report.unused:
            say(f"warning: {relative(path)}{f':{line}' if line else ''}: {message}")


def _echo_json(report: Report) -> None:
    json_output.echo(
        findings=[json_output.finding(project, finding) for project, finding in report.findings],
        coverage=asdict(report.coverage),
        waived=report.waived,
        unused=[
            {"file": relative(each.path), "line": each.line or None, "message": each.message} for each in report.unused
        ],
    )
