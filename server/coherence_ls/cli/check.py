"""`coherence check`"""

import sys

import click


@click.command()
@click.argument("paths", nargs=-1, type=click.Path(readable=False))
@click.option(
    "--format", "form", type=click.Choice(["text", "json", "sarif", "github"]), default="text", show_default=True
)
@click.option("--fix", is_flag=True, help="Apply the safe fixes, and report what remains.")
@click.option("--diff", is_flag=True, help="Only print the safe fixes as a patch. Exit status 1 if there are any.")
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
def check(
    paths: tuple[str, ...], form: str, fix: bool, diff: bool, fail_on: str, hints: bool, min_coverage: float
) -> None:
    """Report incoherences.

    PATHS are files or folders, by default the current folder. Each is judged against its whole project.

    Exit status: 0 clean, 1 findings, 2 the job could not be done in full.
    """
    if diff and (fix or form != "text"):
        raise click.UsageError("--diff prints a patch and changes nothing, so it goes with neither --fix nor --format.")

    from coherence_ls.cli.formats import echo
    from coherence_ls.cli.replay import Replay
    from coherence_ls.cli.report import Report
    from coherence_ls.cli.selection import Selection
    from coherence_ls.cli.terminal import say

    selection, report = Selection(paths), Report(hints)
    if fix or diff:
        from coherence_ls.cli import fixes

        if diff:
            would_change = fixes.preview(selection)
            sys.exit(2 if selection.report_problems() else int(would_change))
        fixes.write(selection)
    replay = None if fix else Replay(selection, form, fail_on, hints, min_coverage)
    if replay and (status := replay.play()) is not None:
        sys.exit(status)
    for project, chosen in selection.load():
        report.add(project, chosen, all_cores=True)
    too_little = report.percent_checked() < min_coverage

    def conclude() -> int:
        echo(form, report, selection.problems())
        incomplete = selection.report_problems()
        if too_little:
            say(f"error: less than {min_coverage:g}% of the statements were checked")
        if form in ("text", "github"):
            click.echo(report.summary())
        return 2 if incomplete else 1 if too_little or report.fails(fail_on) else 0

    has_remarks = too_little or report.unused or selection.has_remarks()
    sys.exit(replay.record(conclude) if replay and not has_remarks else conclude())
