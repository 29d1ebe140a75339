"""`check --fix` and `check --diff`"""

import codecs
import re
import sys
from collections.abc import Iterator
from difflib import unified_diff
from pathlib import Path

import click

from coherence_ls.cli.selection import Selection
from coherence_ls.cli.terminal import counted, printable, relative, say
from coherence_ls.project import fixing
from coherence_ls.project.fixing import Change
from coherence_ls.project.problem import Problem, cause
from coherence_ls.project.project import Project
from coherence_ls.project.writing import encode_like
from coherence_ls.readers.binary import UnreadableError
from coherence_ls.readers.decoding import read_bytes

_LINE = re.compile(r"[^\n]*\n|[^\n]+")  # as git and patch see lines
_COLOURS = {"+": "green", "-": "red", "@": "cyan"}


def write(selection: Selection) -> None:
    """Leaves each project with the texts that are now on disk."""
    saved = []
    for project, change in _changes(selection):
        try:
            fixing.save(change)
            saved.append(change)
        except (OSError, UnreadableError) as error:
            selection.add_problem(Problem(change.path, cause(error)))
            project.set_text(change.path, change.old)
    say(f"Applied {_tally(saved)}." if saved else "No safe fix was applied.")


def preview(selection: Selection) -> bool:
    """Print the changes as a patch, and say whether there are any."""
    shown = []
    for _, change in _changes(selection):
        try:
            data = read_bytes(Path(change.path))
            encode_like(data, change.old, change.new)  # to refuse what --fix would
        except (OSError, UnreadableError) as error:
            selection.add_problem(Problem(change.path, cause(error)))
            continue
        shown.append(change)
        for line in _diff(change, "\ufeff" if data.startswith(codecs.BOM_UTF8) else ""):
            if sys.stdout.isatty():
                click.secho(printable(line.rstrip("\r\n")), fg=_COLOURS.get(line[0]))
            else:
                click.echo(line.encode(errors="surrogateescape"), nl=False)
    say(f"--fix would apply {_tally(shown)}." if shown else "There is no safe fix to apply.")
    return bool(shown)


def _changes(selection: Selection) -> Iterator[tuple[Project, Change]]:
    projects = list(selection.load())
    # One project's document may be another's standard.
    standards = [path for project, _ in projects for path in project.files.paths if project.is_standard(path)]
    for project, chosen in projects:
        for change in fixing.fix_in_memory(project, chosen, protected=standards):
            yield project, change


def _diff(change: Change, mark: str) -> Iterator[str]:
    name = printable(relative(change.path))
    old, new = _LINE.findall(mark + change.old), _LINE.findall(mark + change.new)
    for line in unified_diff(old, new, f"a/{name}", f"b/{name}"):
        yield from [line] if line.endswith("\n") else [line + "\n", "\\ No newline at end of file\n"]


def _tally(changes: list[Change]) -> str:
    fixes = sum(change.fixes for change in changes)
    return f"{fixes} safe {'fix' if fixes == 1 else 'fixes'} in {counted(len(changes), 'file')}"
