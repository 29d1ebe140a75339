"""`coherence glossary`"""

import sys
from pathlib import Path

import click


@click.command()
@click.argument("paths", nargs=-1, type=click.Path(readable=False))
@click.option("-o", "--output", type=click.Path(dir_okay=False, path_type=Path), help="A new CSV file to write.")
@click.option(
    "--min-uses",
    type=click.IntRange(1),
    default=3,
    show_default=True,
    help="How often a name that is not defined must be used.",
)
def glossary(paths: tuple[str, ...], output: Path | None, min_uses: int) -> None:
    """Draft a glossary, as CSV, from what the documents define, abbreviate and often name.

    It begins with the entries of the project's present glossary. A standard is drawn on only if PATHS name no other
    document.
    """
    from coherence_ls.checks.concepts.draft import draft
    from coherence_ls.cli.selection import Selection
    from coherence_ls.cli.terminal import say
    from coherence_ls.project.glossary import as_csv
    from coherence_ls.project.problem import RefusalError
    from coherence_ls.project.writing import write_atomically

    if output and output.suffix.lower() != ".csv":
        raise click.UsageError("The output must be a .csv file.")
    if output and output.exists():
        raise click.UsageError(f"{output} exists already, and is left as it is.")
    selection = Selection(paths)
    projects = list(selection.load(whole=False))
    files = [project.terms.files[path] for project, chosen in projects for path in chosen]
    kept = [entry for project, _ in projects for entry in project.glossary.entries]
    entries = draft([file for file in files if not file.is_standard] or files, kept, min_uses)
    if output is None:
        click.echo(as_csv(entries), nl=False)
    else:
        try:
            write_atomically(output, as_csv(entries).encode("utf-8-sig"), replacing=b"")  # Excel needs the mark
        except RefusalError as error:
            say(f"error: {output}: {error}")
            sys.exit(2)
        say(f"Wrote {len(entries)} terms to {output}. Review them, and name the file as `glossary` in coherence.toml.")
    sys.exit(2 if selection.report_problems() else 0)
