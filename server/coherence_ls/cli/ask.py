"""`coherence ask`"""

import gc
import sys
from pathlib import Path

import click


@click.command()
@click.argument("question", nargs=-1, required=True)
@click.option("--format", "form", type=click.Choice(["text", "json"]), default="text", show_default=True)
@click.option("--limit", type=click.IntRange(1), default=5, show_default=True, help="The most answers to show.")
def ask(question: tuple[str, ...], form: str, limit: int) -> None:
    """Show the clauses that answer a question, in the project that holds the current folder.

    The status is 1 if nothing fits.
    """
    gc.disable()  # a command is short, and builds much that has no cycles
    from coherence_ls.cli import answer_output, json_output
    from coherence_ls.cli.terminal import progress, relative, say
    from coherence_ls.project import asking
    from coherence_ls.project.config import ConfigError, find_config
    from coherence_ls.project.project import Project

    if not (text := " ".join(question).strip()):
        raise click.UsageError("The question is empty.")
    try:
        project = Project(find_config(Path.cwd(), Path.cwd()))
    except ConfigError as error:
        say(f"error: {relative(error.problem.path)}: {error.problem.message}")
        sys.exit(2)
    with progress() as show:
        project.load(show)
    answers = asking.ask(project, text, limit)
    if form == "json":
        json_output.echo(answers=[answer_output.as_json(project, answer) for answer in answers])
    else:
        click.echo(answer_output.as_text(project, answers))
    for problem in project.problems:
        say(f"error: {relative(problem.path)}: {problem.message}")
    sys.exit(2 if project.problems else 0 if answers else 1)
