"""`coherence review -o report.html`: one page for the person who signs the documents off."""

from pathlib import Path

import click

from coherence_ls.cli.report_html.contents import Contents
from coherence_ls.cli.report_html.rendering import is_report, render
from coherence_ls.cli.selection import Selection
from coherence_ls.cli.terminal import printable, say
from coherence_ls.project.config import absolute
from coherence_ls.project.problem import Problem, RefusalError, cause
from coherence_ls.project.writing import write_atomically


def write(paths: tuple[str, ...], output: Path, *, suggest: bool, hints: bool) -> bool:
    if suggest:
        raise click.UsageError("--suggest makes tracked changes, so it goes only with -o COPY.docx.")
    if _holds_other_work(output):
        raise click.BadParameter(f"{output} exists, and is no earlier report: choose another name", param_hint="-o")
    selection = Selection(paths)
    loaded = list(selection.load())
    inputs = (path for project, _ in loaded for path in project.files.paths)
    if output.exists() and any(Path(path).exists() and output.samefile(path) for path in inputs):
        raise click.BadParameter(f"{output} is one of the files that are read: choose another name", param_hint="-o")
    if all(project.is_standard(path) for project, chosen in loaded for path in chosen):
        selection.report_problems()
        say(f"error: {output} was not written: there is no document to report on")
        return False
    contents = Contents(loaded, hints)
    try:
        write_atomically(output, render(contents, selection.problems()).encode())
    except RefusalError as error:
        selection.add_problem(Problem(str(absolute(output)), cause(error)))
    else:
        click.echo(f"{contents.report.summary()}\nWrote {printable(str(output))}.")
    return not selection.report_problems()


def _holds_other_work(output: Path) -> bool:
    try:
        return output.is_file() and output.stat().st_size > 0 and not is_report(output)
    except OSError:  # what cannot be read cannot be known for a report
        return True
