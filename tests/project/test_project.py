import pytest

from coherence_ls import readers
from coherence_ls.checks.engine import Engine
from coherence_ls.project import contents
from coherence_ls.project.config import find_config
from coherence_ls.project.loading import load_file
from coherence_ls.project.project import Project

STANDARD = "The height of the flight screen shall be at least 2 m.\n"
WRONG = "The height of the flight screen is 1.8 m.\n"
RIGHT = "The height of the flight screen is 2.2 m.\n"


@pytest.fixture
def root(write):
    return write({"standards/s.md": STANDARD, "a.md": WRONG})


def loaded(root):
    project = Project(find_config(root, root))
    project.load()
    return project


def ids(root, name="a.md"):
    return [finding.id for finding in loaded(root).findings(str(root / name))]


def test_a_buffer_overrides_the_disk_until_it_is_closed(root):
    project, path = loaded(root), str(root / "a.md")
    project.set_text(path, RIGHT)
    project.refresh()
    assert (project.findings(path), project.unloaded()) == ([], [])
    project.close(path)
    assert [finding.code for finding in project.findings(path)] == ["limit-violated"]


def test_a_buffer_that_was_never_saved_is_forgotten(root):
    project, path = loaded(root), str(root / "new.md")
    project.set_text(path, WRONG)
    assert project.findings(path)
    project.close(path)
    assert path not in project.paths()
    assert project.problems == []


def test_a_late_result_does_not_replace_a_buffer(root):
    project, path = Project(find_config(root, root)), str(root / "a.md")
    result = load_file(project.job(path))
    project.set_text(path, RIGHT)
    project.accept(path, result)
    assert project.text(path) == RIGHT


def test_refresh_notices_changed_added_and_removed_files(root, write):
    project, path = loaded(root), str(root / "a.md")
    assert project.findings(path)
    project.stale()
    write({"standards/s.md": STANDARD.replace("2 m", "1.5 m"), "b.md": ""})
    project.refresh()
    assert project.unloaded() == [str(root / "standards/s.md"), str(root / "b.md")]
    project.load()
    assert path in project.stale()
    assert project.findings(path) == []
    (root / "a.md").unlink()
    project.refresh()
    assert path not in project.paths()


def test_an_id_survives_rewrapping_and_edits_elsewhere(root, write):
    [before] = ids(root)
    write({"a.md": "Bees fly high.\n\n" + WRONG.replace("screen ", "screen\n")})
    assert ids(root) == [before]


def test_findings_that_are_alike_have_their_own_ids(root, write):
    write({"a.md": f"{WRONG}\n{WRONG}", "b.md": WRONG})
    assert len({*ids(root), *ids(root, "b.md")}) == 3


@pytest.mark.parametrize(("level", "expected"), [("off", []), ("hint", ["hint"]), ("warning", ["warning"])])
def test_the_user_chooses_the_severity(root, write, level, expected):
    write({"coherence.toml": f'[severity]\nlimit-violated = "{level}"'})
    assert [finding.severity for finding in loaded(root).findings(str(root / "a.md"))] == expected


@pytest.mark.parametrize(("owner", "name"), [(readers, "read"), (Engine, "update"), (Engine, "findings")])
def test_an_exception_over_one_file_takes_down_nothing_else(root, write, monkeypatch, owner, name):
    bad, original = str(write({"bad.md": f"Never cached: {name}."}) / "bad.md"), getattr(owner, name)

    def failing(*arguments):
        if bad in arguments:
            raise ValueError("no luck")
        return original(*arguments)

    monkeypatch.setattr(owner, name, failing)
    project = loaded(root)
    assert project.findings(bad) == []
    assert project.findings(str(root / "a.md"))
    assert [(problem.path, "ValueError: no luck" in problem.message) for problem in project.problems] == [(bad, True)]


def test_a_large_project_shares_words_and_keeps_its_facts(write, monkeypatch):
    root = write({"standards/s.md": STANDARD, "a.md": WRONG, "b.md": f"# The PRV\n\n{WRONG}"})
    one, other = str(root / "a.md"), str(root / "b.md")
    small = loaded(root)
    monkeypatch.setattr(contents, "_SMALL_PROJECT", 0)
    large = loaded(root)
    assert large.facts(other) == small.facts(other)
    assert large.findings(other) == small.findings(other) != []
    assert large.facts(one).concepts[0].names[0].key is large.facts(other).concepts[1].names[0].key
