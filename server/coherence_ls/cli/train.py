"""`coherence train`"""

import sys
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from coherence_ls.expert.learning import Trial
    from coherence_ls.project.project import Project

_WEIGHTS_SHOWN = 6


@click.command()
@click.argument("folder", default=".", type=click.Path(exists=True, file_okay=False))
@click.option("--dry-run", is_flag=True, help="Show before and after, and save nothing.")
def train(folder: str, dry_run: bool) -> None:
    """Learn from the feedback, on top of the shipped rule base.

    The result is saved in coherence-rules.json, unless it is worse on the held-back pairs: then the status is 1.
    """
    from coherence_ls.cli.selection import Selection
    from coherence_ls.cli.terminal import relative, say

    selection = Selection([folder])
    projects = [project for project, _ in selection.load()]
    replaced = {str(project.expert.trained_file) for project in projects}
    if problems := [problem for problem in selection.obstacles() if problem.path not in replaced]:
        for problem in problems:
            say(f"error: {relative(problem.path)}: {problem.message}")
        sys.exit(2)
    taught = [project for project in projects if project.expert.feedback or project.expert.trained_file.exists()]
    if not taught:
        click.echo("There is no feedback to learn from. Give some with `coherence feedback`.")
    accepted = [_train(project, dry_run) for project in taught]
    sys.exit(0 if all(accepted) else 1)


def _train(project: "Project", dry_run: bool) -> bool:
    from coherence_ls.cli.terminal import counted, printable, relative, say
    from coherence_ls.project.problem import RefusalError

    expert, file = project.expert, printable(relative(str(project.expert.trained_file)))
    used, trial = expert.try_training()
    click.echo(f"Learning from {used} of {counted(len(expert.feedback), 'piece')} of feedback.")
    if used < len(expert.feedback):
        click.echo("The rest are on names, or on pairs that the rule base is not asked about. They hold as they are.")
    click.echo("\n".join(map(printable, _comparison(trial, used))))
    if trial.is_worse:
        click.echo(f"Refused: it is worse on the held-back pairs. Nothing was written to {file}.")
    elif not dry_run:
        try:
            expert.adopt(trial.trained)
        except RefusalError as error:
            say(f"error: {file}: {error}")
            sys.exit(2)
        click.echo(f"Saved in {file}.")
    return not trial.is_worse


def _comparison(trial: "Trial", used: int) -> list[str]:
    from coherence_ls.matching.decision import shipped_decider

    rows = [
        ("", "shipped", "trained"),
        ("Rules", str(len(shipped_decider().rules)), str(len(trial.trained.decider.rules))),
        ("Your pairs judged right", *(f"{count}/{used}" for count in trial.right)),
        ("Loss on yours, held back in turn", *(f"{loss:.3f}" for loss in trial.own_loss)),
        ("Loss on the shipped held-back pairs", *(f"{loss:.3f}" for loss in trial.shipped_loss)),
    ]
    strongest = sorted(trial.trained.weights.items(), key=lambda item: -abs(item[1]))[:_WEIGHTS_SHOWN]
    learnt = ["What counts most for (+) and against (-) a fault:", *(f"  {w:+.2f}  {name}" for name, w in strongest)]
    return ["", *(f"{row[0]:36}{row[1]:>9}{row[2]:>9}" for row in rows), "", *([*learnt, ""] if strongest else [])]
