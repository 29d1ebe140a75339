"""`coherence feedback`"""

import sys
from typing import TYPE_CHECKING

import click

from coherence_ls.cli.options import where_to_look

if TYPE_CHECKING:
    from coherence_ls.cli.waiving import Projects
    from coherence_ls.expert.feedback import Feedback, Opinion
    from coherence_ls.matching.entry import Entry
    from coherence_ls.project.project import Project

_EFFECTS = {"different": "no longer compared", "fault": "reported as a fault", "same": "taken for the same thing"}


@click.command()
@click.argument("subject", metavar="ID|FILE:LINE")
@click.argument("opinion", type=click.Choice(list(_EFFECTS)), metavar="different|fault|same")
@click.option("--with", "other", metavar="FILE:LINE", help="The other statement, for a pair that has no finding.")
@where_to_look
def feedback(subject: str, opinion: str, other: str | None, paths: tuple[str, ...]) -> None:
    """Correct a verdict: not the same thing, a real fault, or the same thing in other words.

    It holds for that pair at once, and is kept in coherence-feedback.jsonl for `coherence train`.
    """
    from coherence_ls.cli import naming
    from coherence_ls.cli.terminal import printable, relative, say
    from coherence_ls.expert import recall
    from coherence_ls.expert.feedback import Opinion
    from coherence_ls.project.problem import cause
    from coherence_ls.readers.binary import UnreadableError

    if naming.is_place(subject) != bool(other):
        raise click.UsageError("Give a finding's ID, or FILE:LINE and --with FILE:LINE.")
    selection = naming.select(subject, paths)
    project, given = _on(naming.load(selection), subject, other, Opinion(opinion))
    file = relative(str(project.expert.feedback_file))
    try:
        project.expert.tell(given)
    except (OSError, UnreadableError) as error:
        say(f"error: {file}: {cause(error)}")
        sys.exit(2)
    one, two = (
        f"“{p.value}”" + ("" if given.is_on_names else f" in {p.file}") for p in (given.stated, given.reference)
    )
    click.echo(printable(f"{one} and {two} are {_EFFECTS[opinion]}. Saved in {file}."))
    if words := recall.synonyms(given):
        click.echo(printable(f"“{words[0]}” and “{words[1]}” now mean the same throughout this project."))
    sys.exit(2 if selection.report_problems() else 0)


def _on(projects: "Projects", subject: str, other: str | None, opinion: "Opinion") -> tuple["Project", "Feedback"]:
    from coherence_ls.cli import naming
    from coherence_ls.project.problem import RefusalError

    if other is None:
        project, finding = naming.finding(projects, subject)
        try:
            return project, project.expert.on_finding(finding, opinion)
        except RefusalError as error:
            raise click.UsageError(f"{error}.") from error
    project, (one, two) = projects[0][0], (_statement(projects, place) for place in (subject, other))
    if one is two or (one.standard is not None and two.standard is not None):
        raise click.UsageError("Name two statements, at least one of them in a document of your own.")
    if one.dimension != two.dimension or bool(one.statement.quantity) != bool(two.statement.quantity):
        raise click.UsageError(f"“{one.statement.text}” and “{two.statement.text}” do not measure the same.")
    return project, project.expert.on_pair(one, two, opinion)


def _statement(projects: "Projects", written: str) -> "Entry":
    from coherence_ls.cli import naming

    project, _, span = naming.place(projects, written)
    entries = project.expert.entries_in(span)
    values = {(entry.block, entry.statement.value.start) for entry in entries}
    if len(values) != 1:
        raise click.UsageError(
            f"{written} holds {len(values) or 'no'} values that can be compared. "
            "Name one as FILE:LINE:COLUMN, as `coherence tuples` lists them."
        )
    return entries[0]
