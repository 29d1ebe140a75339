import sys

import pytest

from coherence_ls.checks.local import LocalChecker
from coherence_ls.project import judging
from coherence_ls.project.config import Config
from coherence_ls.project.project import Project
from tests.cli.running import STANDARD, WRONG

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only there are workers forked")


@pytest.fixture
def load(write, monkeypatch):
    monkeypatch.setattr(judging, "_BYTES_PER_WORKER", 1)
    monkeypatch.setattr(judging, "cores", lambda: 2)
    pages = {f"{name}.md": f"{WRONG}\nSee [more](more/{name}.md).\n" for name in "abc"}
    root = write({"standards/screens.md": STANDARD, **pages})

    def load():
        project = Project(Config(root))
        project.load()
        return project, [str(root / name) for name in pages]

    return load


def test_workers_find_what_one_process_does(load):
    (forked, paths), (alone, _) = load(), load()
    found = list(judging.outcomes(forked, paths))
    assert found == [judging.outcome(alone, path) for path in paths]
    assert all(outcome.findings for outcome in found)
    assert forked.looked_at() == alone.looked_at() != set()


def test_a_check_that_fails_in_a_worker_is_reported(load, monkeypatch):
    monkeypatch.setattr(LocalChecker, "findings", lambda self, path: 1 / 0 if path.endswith("b.md") else [])
    project, paths = load()
    assert all(outcome.findings for outcome in judging.outcomes(project, paths))
    assert [problem.path for problem in project.problems] == [paths[1]]


def test_new_workers_take_over_in_a_large_project(load, monkeypatch):
    monkeypatch.setattr(judging, "_BYTES_PER_ROUND", 1)
    (forked, paths), (alone, _) = load(), load()
    assert list(judging.outcomes(forked, paths)) == [judging.outcome(alone, path) for path in paths]
