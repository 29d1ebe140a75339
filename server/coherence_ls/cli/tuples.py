"""`coherence tuples`"""

import sys

import click


@click.command()
@click.argument("paths", nargs=-1, required=True, type=click.Path(readable=False))
@click.option("--format", "form", type=click.Choice(["text", "json", "csv"]), default="text", show_default=True)
def tuples(paths: tuple[str, ...], form: str) -> None:
    """Show what was understood, as <term; operator; value; unit>.

    PATHS are files or folders, and may be standards. The CSV is a parameter table, to correct and name as a standard.
    """
    from coherence_ls.cli import json_output, tuple_output
    from coherence_ls.cli.selection import Selection

    selection = Selection(paths)
    files = [(project, path) for project, chosen in selection.load(whole=False) for path in chosen]
    found = [
        (project, span, statement)
        for project, path in files
        for span, statement in tuple_output.statements(project.facts(path))
    ]
    if form == "csv":
        from coherence_ls.cli.table_output import as_csv

        click.echo(as_csv(project.facts(path) for project, path in files), nl=False)
    elif form == "json":
        json_output.echo(tuples=[tuple_output.as_json(*each) for each in found])
    else:
        for each in found:
            click.echo(tuple_output.as_text(*each))
    sys.exit(2 if selection.report_problems() else 0)
