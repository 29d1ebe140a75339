"""`coherence explain`"""

import re
import sys
from difflib import get_close_matches
from inspect import cleandoc
from pathlib import Path

import click

from coherence_ls.cli.options import where_to_look

_ID_OR_PLACE = re.compile(r"[0-9a-fA-F]+(-\d+)?|.+:\d+:?")


@click.command()
@click.argument("subject", required=False, metavar="[CODE|ID|FILE:LINE]")
@where_to_look
def explain(subject: str | None, paths: tuple[str, ...]) -> None:
    """Say what a check means, why a finding was made, or why a line was not flagged.

    With no argument, list the checks.
    """
    from coherence_ls.checks.registry import CHECKS

    pages = {code: cleandoc(check.documentation or "") for code, check in sorted(CHECKS.items())}
    if subject is None:
        for name, page in pages.items():
            click.echo(f"{name:<22}" + page.partition("\n")[0])
    elif subject in pages:
        click.echo(f"{subject} ({CHECKS[subject].kind})\n\n{pages[subject]}")
    elif _ID_OR_PLACE.fullmatch(subject):
        _explain_verdicts(subject, paths)
    elif Path(subject).is_file():
        raise click.UsageError(f"Name a line of the file, as in {subject}:12.")
    else:
        nearest = get_close_matches(subject, pages, n=1)
        advice = f"Did you mean {nearest[0]}?" if nearest else "`coherence explain` lists them."
        raise click.UsageError(f"No check has the code {subject!r}. {advice}")


def _explain_verdicts(subject: str, paths: tuple[str, ...]) -> None:
    from coherence_ls.cli import naming
    from coherence_ls.cli.terminal import printable
    from coherence_ls.cli.text_output import location
    from coherence_ls.expert import prose
    from coherence_ls.project.lines_explained import explain_line

    selection = naming.select(subject, paths)
    if naming.is_place(subject):
        project, line, _ = naming.place(naming.load(selection), subject)
        explanations = explain_line(project, line)
    else:
        project, finding = naming.finding(naming.load(selection), subject)
        explanations = [project.expert.explain(finding)]
    pages = [[location(project, each.span), *map(printable, prose.lines(each))] for each in explanations]
    click.echo("\n\n\n".join(map("\n".join, pages)))
    sys.exit(2 if selection.report_problems() else 0)
