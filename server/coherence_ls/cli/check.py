"""`coherence check`"""

import sys

import click


@click.command()
@click.argument("paths", nargs=-1, type=click.Path(readable=False))
@click.option("--format", "form", type=click.Choice(["text", "json"]), default="text", show_default=True)
@click.option(
    "--fail-on",
    type=click.Choice(["error", "warning", "never"]),
    default="warning",
    show_default=True,
    help="The least severity that gives exit status 1.",
)
@click.option("--hints", is_flag=True, help="Also show doubtful cases. They never fail a run.")
@click.option(
    "--min-coverage",
    type=click.FloatRange(0, 100),
    default=0,
    metavar="PERCENT",
    help="Give exit status 1 if a smaller share of the statements was checked.",
)
def check(paths: tuple[str, ...], form: str, fail_on: str, hints: bool, min_coverage: float) -> None:
    """Report incoherences.

    PATHS are files or folders, by default the current folder. Each is judged against its whole project.

    Exit status: 0 clean, 1 findings, 2 the job could not be done in full.
    """
    from msgspec.structs import asdict

    from coherence_ls.cli import json_output, text_output
    from coherence_ls.cli.report import Report
    from coherence_ls.cli.selection import Selection
    from coherence_ls.cli.terminal import say

    selection, report = Selection(paths), Report(hints)
    for project, chosen in selection.load():
        report.add(project, chosen)

    if form == "json":
        findings = [json_output.finding(project, finding) for project, finding in report.findings]
        json_output.echo(findings=findings, coverage=asdict(report.coverage))
    else:
        for project, finding in report.findings:
            click.echo(text_output.finding(project, finding))
    incomplete = selection.report_problems()
    too_little = report.percent_checked() < min_coverage
    if too_little:
        say(f"error: less than {min_coverage:g}% of the statements were checked")
    if form == "text":
        click.echo(report.summary())
    sys.exit(2 if incomplete else 1 if too_little or report.fails(fail_on) else 0)
