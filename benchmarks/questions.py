"""How often `ask` puts the right clause first, beside plain BM25 and the fuzzy engines alone.

    python benchmarks/questions.py PROJECT...

Each project holds its documents and `questions.json`: [{question, answers: [{file, first, last}]}], with line numbers.
The questions of the other projects in the same language serve as those that a project cannot answer.
"""

import json
import math
from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import click

from coherence_ls.model.document import Span
from coherence_ls.model.facts import Facts
from coherence_ls.project.asking import ask, books
from coherence_ls.project.config import find_config
from coherence_ls.project.project import Project
from coherence_ls.search.answers import Search, span_of, text_of, widened
from coherence_ls.search.tree import Passage
from coherence_ls.search.words import stems_of

_K1, _B = 1.2, 0.75
_MOST_LINES = 12  # a longer answer is no answer
Ranker = Callable[[str], list[Span]]


def shown(ranked: Iterable[tuple[Facts, Passage]]) -> list[Span]:
    """The first three, as `ask` would show them."""
    return list(dict.fromkeys(span_of(widened(passage, facts), facts) for facts, passage in ranked))[:3]


def bm25(project: Project) -> Ranker:
    """Over the same passages and stems, each with its nearest heading."""
    shelf = books(project)
    passages = [(book.facts, passage) for book in shelf for passage in book.tree.passages]
    bags = [Counter(stems_of(f"{own.title} {text_of(own, facts)}", facts.language)) for facts, own in passages]
    uses, usual = Counter(stem for bag in bags for stem in bag), sum(bag.total() for bag in bags) / len(bags)

    def score(bag: Counter[str], stems: list[str]) -> float:
        damping = _K1 * (1 - _B + _B * bag.total() / usual)
        rarities = {stem: math.log((len(bags) + 1) / (uses[stem] + 0.5)) for stem in stems if stem in bag}
        return sum(rarity * bag[stem] / (bag[stem] + damping) for stem, rarity in rarities.items())

    def rank(question: str) -> list[Span]:
        stems = list(stems_of(question, shelf[0].tree.language))
        best = sorted(range(len(bags)), key=lambda index: -score(bags[index], stems))[:20]
        return shown(passages[index] for index in best if score(bags[index], stems))

    return rank


def engines_alone(project: Project) -> Ranker:
    shelf = books(project)

    def rank(question: str) -> list[Span]:
        left = Search(question, shelf, project.config.options.ask, ()).survivors
        best = sorted(left, key=lambda node: (-left[node], node))[:20]
        return shown((shelf[book].facts, shelf[book].tree.passages[index]) for book, index in best)

    return rank


def combined(project: Project) -> Ranker:
    return lambda question: [answer.span for answer in ask(project, question, 3)]


def is_right(project: Project, span: Span, item: dict[str, Any]) -> bool:
    first, last = (project.lines(span.path).position(offset)[0] + 1 for offset in (span.start, span.end))
    return last - first < _MOST_LINES and any(
        project.config.root / right["file"] == Path(span.path) and first <= right["last"] and right["first"] <= last
        for right in item["answers"]
    )


@click.command(help=__doc__)
@click.argument("folders", nargs=-1, required=True, type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(folders: tuple[Path, ...]) -> None:
    items = {Project(find_config(f, f)): json.loads((f / "questions.json").read_bytes()) for f in folders}
    for project in items:
        project.load()
    language = {project: project.facts(project.paths()[0]).language for project in items}
    click.echo(f"{sum(map(len, items.values()))} questions: first, top three, unanswered, foreign ones refused")
    for method in (bm25, engines_alone, combined):
        marks, refusals = [], []
        for project, own in items.items():
            rank = method(project)
            marks += [[is_right(project, span, item) for span in rank(item["question"])] for item in own]
            others = (other for other in items if other is not project and language[other] == language[project])
            refusals += [not rank(item["question"]) for other in others for item in items[other]]
        columns = ([any(m[:1]) for m in marks], [any(m) for m in marks], [not m for m in marks], refusals)
        click.echo(f"{method.__name__:14}" + "".join(f"{sum(each) / max(len(each), 1):6.2f}" for each in columns))


if __name__ == "__main__":
    main()
