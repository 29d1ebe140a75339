"""`coherence waive`"""

import sys

import click

from coherence_ls.cli.options import where_to_look


@click.command()
@click.argument("ids", nargs=-1, metavar="[ID]...")
@click.option("--all", "everything", is_flag=True, help="Waive every error and warning, to set a baseline.")
@click.option("--reason", metavar="TEXT", help="Why this is acceptable. It is kept with the waiver.")
@click.option("--prune", is_flag=True, help="Remove the waivers that match no finding.")
@click.option(
    "--moved",
    type=(str, click.Path(exists=True)),
    multiple=True,
    metavar="OLD NEW",
    help="Carry waivers over to the new name of a file or folder.",
)
@where_to_look
def waive(
    ids: tuple[str, ...],
    everything: bool,
    reason: str | None,
    prune: bool,
    moved: tuple[tuple[str, str], ...],
    paths: tuple[str, ...],
) -> None:
    """Accept a finding, such as an approved deviation.

    An ID is one that `coherence check` prints, or its first four or more characters. The waiver is kept in
    coherence-waivers.jsonl, and lapses when the value or the clause changes.
    """
    if [bool(ids), everything, prune, bool(moved)].count(True) != 1:
        raise click.UsageError("Give one of: IDs, --all, --prune, --moved.")
    if (ids or everything) and not (reason and reason.strip()):
        raise click.UsageError("Say why, with --reason TEXT.")

    from coherence_ls.cli import waiving
    from coherence_ls.cli.selection import Selection

    selection = Selection(paths)
    projects = list(selection.load())
    if selection.problems() if prune else selection.obstacles():
        selection.report_problems()
        click.echo("Nothing was changed.", err=True)
        sys.exit(2)
    if prune:
        waiving.prune(projects)
    elif moved:
        waiving.carry_over(projects, moved)
    else:
        waiving.save(waiving.standing(projects) if everything else waiving.named(projects, ids), reason or "")
    sys.exit(2 if selection.report_problems() else 0)
