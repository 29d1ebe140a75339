"""Judge many documents, on all cores where a process can be forked."""

import signal
import sys
from collections.abc import Iterator
from itertools import chain
from math import ceil
from typing import NamedTuple

from coherence_ls.model.finding import Coverage, Finding
from coherence_ls.project.loading import cores
from coherence_ls.project.project import Project

_BYTES_PER_WORKER = 200_000
_MOST_WORKERS = 4  # each comes to hold its own copy of much of the index
_BYTES_PER_ROUND = 10_000_000  # then new workers take over, and what the old ones have gathered is freed
_SHARES_PER_WORKER = 8  # so that they finish together; a share keeps neighbours, which consult each other

_inherited: Project  # in a worker


class Outcome(NamedTuple):
    findings: list[Finding]
    waived: list[Finding]
    coverage: Coverage


class _Share(NamedTuple):
    outcomes: list[Outcome]
    looked_at: set[str]


def outcome(project: Project, path: str) -> Outcome:
    return Outcome(project.findings(path), [each.finding for each in project.waived(path)], project.coverage(path))


def outcomes(project: Project, paths: list[str]) -> Iterator[Outcome]:
    """In order. The project itself may be left without the verdicts behind them."""
    size = sum(len(project.text(path)) for path in paths)
    workers = min(cores(), _MOST_WORKERS, len(paths), size // _BYTES_PER_WORKER) if sys.platform == "linux" else 0
    if workers <= 1:
        return (outcome(project, path) for path in paths)
    project.stale()  # builds the indexes, once for all
    return chain.from_iterable(
        _in_workers(project, part, workers) for part in _cut(paths, size // _BYTES_PER_ROUND + 1)
    )


def _cut(paths: list[str], most: int) -> list[list[str]]:
    step = ceil(len(paths) / most)
    return [paths[start : start + step] for start in range(0, len(paths), step)]


def _in_workers(project: Project, paths: list[str], workers: int) -> Iterator[Outcome]:
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    parts = _cut(paths, workers * _SHARES_PER_WORKER)
    pool = ProcessPoolExecutor(workers, get_context("fork"), initializer=_inherit, initargs=(project,))
    try:
        for part, future in [(part, pool.submit(_judge, part)) for part in parts]:
            if not future.exception() and (share := future.result()):
                project.looked_at_elsewhere |= share.looked_at
                yield from share.outcomes
            else:  # so that the project itself meets the problem, and reports it
                yield from (outcome(project, path) for path in part)
    finally:
        pool.shutdown(cancel_futures=True)


def _inherit(project: Project) -> None:
    global _inherited
    _inherited = project
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to answer


def _judge(paths: list[str]) -> _Share | None:
    """None if a check has failed."""
    known = _inherited.problems
    found = [outcome(_inherited, path) for path in paths]
    problems = _inherited.problems
    is_sound = problems == known and not any(problem.path in paths for problem in problems)
    return _Share(found, _inherited.looked_at()) if is_sound else None
