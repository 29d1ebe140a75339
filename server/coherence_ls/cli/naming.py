"""Find what an argument names: a finding by its id, or a line as FILE:LINE."""

import re
from pathlib import Path

import click

from coherence_ls.cli import waiving
from coherence_ls.cli.selection import Selection
from coherence_ls.cli.terminal import counted
from coherence_ls.model.document import Span
from coherence_ls.project.config import absolute
from coherence_ls.project.lines_explained import line_span
from coherence_ls.project.project import Project

_PLACE = re.compile(r"(?P<file>.+?):(?P<line>\d{1,9})(?::(?P<column>\d{1,9}))?:?")


def is_place(written: str) -> bool:
    return bool(_PLACE.fullmatch(written))


def select(written: str, paths: tuple[str, ...]) -> Selection:
    """A place says where to look, and for an id `paths` do."""
    place = _PLACE.fullmatch(written)
    if place and not Path(place["file"]).is_file():
        raise click.UsageError(f"There is no file {place['file']!r}.")
    return Selection([place["file"]] if place else paths)


def finding(projects: waiving.Projects, id_: str) -> waiving.Found:
    found = waiving.named(projects, [id_])
    if not found:
        raise click.UsageError("Name its place instead, as FILE:LINE.")
    return found[0]


def place(projects: waiving.Projects, written: str) -> tuple[Project, Span, Span]:
    """The line, and the character at the column if one is given or else the line again."""
    parts = _PLACE.fullmatch(written)
    if not parts:
        raise click.UsageError(f"{written!r} is not a place: write FILE:LINE.")
    file, number = absolute(parts["file"]), int(parts["line"])
    for project, _ in projects:
        for path in (name for name in (str(file), str(file.resolve())) if name in project.paths()):
            lines = project.lines(path)
            if not 1 <= number <= len(lines):
                raise click.UsageError(f"{parts['file']} has {counted(len(lines), 'line')}, counted from 1.")
            line, start = line_span(project, path, number - 1), lines.offset(number - 1, int(parts["column"] or 1) - 1)
            return project, line, Span(path, start, start + 1) if parts["column"] else line
    raise click.UsageError(f"{parts['file']} is not among the files that this project reads.")


def load(selection: Selection) -> waiving.Projects:
    """With nothing to work on, say why and stop."""
    projects = list(selection.load())
    if not projects and selection.report_problems():
        raise click.exceptions.Exit(2)
    return projects
