"""`coherence rules`"""

import sys
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import click

if TYPE_CHECKING:
    from coherence_ls.fuzzy.rulebase import RuleBase

_LEGEND = """\
A condition holds in full from the figure in brackets on, and fades short of it. Support counts the model-labelled
pairs for which a rule is the most active one, and precision is the share of those that are in its class."""


class _Base(NamedTuple):
    name: str
    title: str
    topic: str
    rules: "RuleBase"
    weights: Mapping[str, float] = {}


@click.command()
@click.option("--format", "form", type=click.Choice(["text", "json"]), default="text", show_default=True)
def rules(form: str) -> None:
    """Print the rule bases in words, with each rule's support and precision."""
    from coherence_ls.checks.concepts import decision
    from coherence_ls.checks.engine import Engine
    from coherence_ls.cli.terminal import printable, relative, say
    from coherence_ls.expert.wording import NAMES, VALUES
    from coherence_ls.matching.decision import shipped_decider
    from coherence_ls.project.config import ConfigError, find_config
    from coherence_ls.project.expertise import Expert

    bases = [
        _Base(VALUES, "Values: is a conflict a fault?", VALUES, shipped_decider().rules),
        _Base(NAMES, "Names: does a stray name stand for an established one?", NAMES, decision.shipped()[0]),
    ]
    try:
        expert = Expert(find_config(Path.cwd(), Path.cwd()).root, Engine(), lambda: None)
        problems, notices = expert.problems, expert.notices
        if own := expert.trained:
            bases.append(_Base("trained", "Values, as trained on this project", VALUES, own.decider.rules, own.weights))
    except ConfigError as error:
        problems, notices = [error.problem], []
    if form == "json":
        _echo_json(bases)
    else:
        click.echo("\n".join([*(printable(line) for base in bases for line in _text(base)), _LEGEND]))
    for label, found in (("note", notices), ("error", problems)):
        for problem in found:
            say(f"{label}: {relative(problem.path)}: {problem.message}")
    sys.exit(2 if problems else 0)


def _echo_json(bases: list[_Base]) -> None:
    from msgspec.structs import asdict

    from coherence_ls.cli import json_output
    from coherence_ls.expert import wording

    json_output.echo(
        rules=[{"base": base.name, **asdict(rule)} for base in bases for rule in wording.in_words(base.rules)],
        inputs={base.name: wording.meanings(base.rules, base.topic) for base in bases},
        weights=bases[-1].weights,
    )


def _text(base: _Base) -> Iterator[str]:
    from coherence_ls.expert import prose, wording

    yield from (f"{base.title} ({len(base.rules)} rules)", "")
    yield from (f"  {name:13} {meaning}" for name, meaning in wording.meanings(base.rules, base.topic).items())
    yield ""
    for rule in wording.in_words(base.rules):
        yield from (f"{rule.number:3}. {rule.text}", f"     {prose.record(rule)}")
    if base.weights:
        yield from ("", "What counts for (+) and against (-) a fault in this project:")
        yield from (f"  {weight:+.2f}  {name}" for name, weight in sorted(base.weights.items(), key=lambda w: -w[1]))
    yield ""
