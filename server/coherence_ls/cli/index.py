"""`coherence index`"""

import sys

import click


@click.command()
@click.argument("paths", nargs=-1, type=click.Path(readable=False))
def index(paths: tuple[str, ...]) -> None:
    """Show which standards each document is about, with a weight from 0 to 1."""
    from coherence_ls.cli.selection import Selection
    from coherence_ls.cli.terminal import printable, relative

    selection = Selection(paths)
    for project, chosen in selection.load():
        for path in (path for path in chosen if not project.is_standard(path)):
            found = [f"  {weight:.2f} {', '.join(map(relative, files))}" for files, weight in project.descriptors(path)]
            click.echo("\n".join(map(printable, [relative(path), *(found or ["  none"])])))
    sys.exit(2 if selection.report_problems() else 0)
