import pytest

from coherence_ls.project.project import Project
from tests.cli.running import STANDARD, WRONG, run

FILES = {
    "coherence.toml": 'glossary = "terms.csv"\nexclude = ["drafts"]\n',
    "terms.csv": "term,forbidden\nhatch,\n",
    "standards/screens.md": STANDARD,
    "design.md": WRONG + "\nOpen the trapdoor. See [the draft](drafts/plan.md).\n",
    "manual.adoc": "include::drafts/part.adoc[]\n",
    "drafts/other.md": "Nothing.\n",
}


@pytest.fixture
def root(write, monkeypatch):
    monkeypatch.chdir(write(FILES))


def test_an_unchanged_project_is_not_read_again(root, monkeypatch):
    first = run("check")
    monkeypatch.setattr(Project, "load", None)
    second = run("check")
    assert "limit-violated" in first.stdout
    assert (second.stdout, second.exit_code) == (first.stdout, 1)


@pytest.mark.parametrize(
    "change",
    [
        {"design.md": FILES["design.md"].replace("1.8", "2.8")},
        {"standards/screens.md": STANDARD.replace("2", "1")},
        {"more.md": WRONG},
        {"terms.csv": "term,forbidden\nhatch,trapdoor\n"},
        {"coherence.toml": FILES["coherence.toml"] + '[severity]\nlimit-violated = "off"\n'},
        {".gitignore": "design.md\n"},
        {"drafts/plan.md": "A plan.\n"},
        {"drafts/part.adoc": "A part.\n"},
    ],
    ids=lambda change: next(iter(change)),
)
def test_a_change_to_any_input_is_seen(root, write, tmp_path_factory, monkeypatch, change):
    before = run("check", "--hints").stdout
    write(change)
    after = run("check", "--hints").stdout
    monkeypatch.setenv("COHERENCE_CACHE_DIR", str(tmp_path_factory.mktemp("empty")))
    assert before != after == run("check", "--hints").stdout


def test_options_and_waivers_are_inputs_too(root):
    assert run("check").exit_code == 1
    assert run("check", "--fail-on", "never").exit_code == 0
    run("waive", "--all", "--reason", "Approved")
    assert run("check").exit_code == 0


def test_what_goes_to_standard_error_is_said_each_time(root):
    for _ in range(2):
        assert "less than 100%" in run("check", "--min-coverage", "100", "manual.adoc").stderr
