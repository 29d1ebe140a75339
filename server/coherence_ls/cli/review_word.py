"""`coherence review` for a Word file: findings become comments in a copy."""

import os
from pathlib import Path

import click

from coherence_ls.cli.report import Report
from coherence_ls.cli.selection import Selection
from coherence_ls.cli.terminal import counted, printable, relative, say
from coherence_ls.model.finding import Edit, Finding, Related
from coherence_ls.project.config import absolute
from coherence_ls.project.problem import Problem, RefusalError, cause
from coherence_ls.project.project import Project
from coherence_ls.project.writing import write_atomically
from coherence_ls.readers.binary import UnreadableError
from coherence_ls.readers.copies import original_of
from coherence_ls.readers.word.review import Remark, reviewed

_QUOTED = 300  # characters on either side of a related passage


def write(paths: tuple[str, ...], output: Path, *, suggest: bool, hints: bool) -> bool:
    _check_names(paths, output)
    selection = Selection(paths)
    loaded = [(project, path) for project, chosen in selection.load() for path in chosen]
    for project, path in loaded:
        if project.is_standard(path):
            raise click.UsageError(f"{relative(path)} is a standard, and those are never reported on")
        report = Report(hints)
        report.add(project, [path])
        remarks = [_remark(project, finding, suggest) for _, finding in report.findings]
        try:
            copy = reviewed(Path(path).read_bytes(), project.text(path), remarks, _way_back(project, path, output))
            write_atomically(output, copy.data)
        except (UnreadableError, RefusalError) as error:
            culprit = path if isinstance(error, UnreadableError) else str(absolute(output))
            selection.add_problem(Problem(culprit, cause(error)))
            continue
        made = counted(copy.comments, "comment") + (f" and {counted(copy.changes, 'tracked change')}" * suggest)
        click.echo(f"{report.summary()}\nWrote {printable(str(output))} with {made}.")
    if not loaded:
        say(f"error: {output} was not written")
    return not selection.report_problems() and bool(loaded)


def _check_names(paths: tuple[str, ...], output: Path) -> None:
    if len(paths) != 1 or not paths[0].lower().endswith(".docx") or Path(paths[0]).is_dir():
        raise click.UsageError("A Word copy is made of exactly one .docx file.")
    if not output.exists() or not Path(paths[0]).exists():
        return
    if output.samefile(paths[0]):
        raise click.BadParameter("that is the original, which is never changed: choose another name", param_hint="-o")
    if output.stat().st_size and not original_of(output):
        raise click.BadParameter(f"{output} exists, and is no earlier review: choose another name", param_hint="-o")


def _way_back(project: Project, original: str, output: Path) -> str:
    """Outside the project, only the name: the copy may be sent to others, who need not see the user's folders."""
    folder = absolute(output).parent
    return (
        Path(os.path.relpath(original, folder)).as_posix()
        if folder.is_relative_to(project.config.root)
        else Path(original).name
    )


def _remark(project: Project, finding: Finding, suggest: bool) -> Remark:
    lines = [finding.message, *(_source(project, related, finding.message) for related in finding.related)]
    lines += [f"Fix: {fix.title}" for fix in finding.fixes]
    lines.append(f"({finding.severity}: {finding.code}, {finding.id})")
    return Remark(finding.span.start, finding.span.end, "\n".join(lines), _edits(finding) if suggest else ())


def _source(project: Project, related: Related, message: str) -> str:
    """With its words, unless the message has them: the reader of the copy may not have that file."""
    span, lines = related.span, project.lines(related.span.path)
    number, column = lines.position(span.start)
    place = project.where(span) or f"line {number + 1}"
    source = f"See {Path(span.path).name}, {place}" + ("" if related.message in place else f" ({related.message})")
    line, start, end = lines.line(number), max(column - _QUOTED, 0), column + _QUOTED
    words = "…" * bool(start) + line[start:end].strip() + "…" * (len(line) > end)
    return source if words in message else f"{source}: “{words}”"


def _edits(finding: Finding) -> tuple[Edit, ...]:
    """A finding's fixes are alternatives. Take the first that changes only this file."""
    own = (fix.edits for fix in finding.fixes if all(edit.span.path == finding.span.path for edit in fix.edits))
    return next(own, ())
