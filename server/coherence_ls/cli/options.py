"""Options that several commands share."""

import click

where_to_look = click.option(
    "--path",
    "paths",
    multiple=True,
    type=click.Path(readable=False),
    help="Look for findings in this file or folder, not in the current folder. May be repeated.",
)
