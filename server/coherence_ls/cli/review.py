"""`coherence review`"""

import sys
from importlib import import_module
from pathlib import Path

import click

_WRITERS = {".html": "report_html", ".docx": "review_word"}
"""For each kind of output, the module here whose `write(paths, output, suggest=, hints=)` makes it.

That returns whether the job was done in full.
"""


@click.command()
@click.argument("paths", nargs=-1, type=click.Path(readable=False))
@click.option("-o", "--output", required=True, type=click.Path(dir_okay=False, readable=False, path_type=Path))
@click.option("--suggest", is_flag=True, help="In a Word copy, also make each fix as a tracked change.")
@click.option("--hints", is_flag=True, help="Also include doubtful cases.")
def review(paths: tuple[str, ...], output: Path, suggest: bool, hints: bool) -> None:
    """Write the findings for a reviewer.

    With -o REPORT.html, write one page that works offline: findings, waivers, coverage and references.

    With one Word file and -o COPY.docx, write a copy that has a comment on each finding.

    Exit status: 0 written, 2 the job could not be done in full.
    """
    if (writer := _WRITERS.get(output.suffix.lower())) is None:
        raise click.BadParameter(f"the name must end in {' or '.join(_WRITERS)}", param_hint="-o")
    if not output.parent.is_dir():
        raise click.BadParameter(f"there is no folder {output.parent}", param_hint="-o")
    is_complete = import_module(f"{__package__}.{writer}").write(paths, output, suggest=suggest, hints=hints)
    sys.exit(0 if is_complete else 2)
