"""A cloned repository can make us neither quote nor change what lies outside it."""

import pytest

from coherence_ls.project.boundary import VARIABLE
from coherence_ls.project.config import find_config
from coherence_ls.project.glossary_editing import Addition, add_to_glossary
from coherence_ls.project.problem import RefusalError
from tests.cli.running import STANDARD, WRONG, run

OUTSIDE = {
    "private/s.md": STANDARD.replace("2 m", "2.77 m") + "\nThe hose is 10 m (277 ft) long.\n",
    "private/g.csv": "term,forbidden\nbaffle 277,flight screen\n",
    "private/empty": "",
}


@pytest.fixture
def root(write, monkeypatch):
    root = write(OUTSIDE | {"clone/.git/s.md": OUTSIDE["private/s.md"], "clone/a.md": WRONG}) / "clone"
    monkeypatch.chdir(root)
    return root


@pytest.mark.parametrize(
    ("configuration", "link", "target"),
    [
        ('standards = ["../private"]', "", ""),
        ('standards = ["../*/s.md"]', "", ""),
        ('standards = [".git/s.md"]', "", ""),
        ('glossary = "../private/g.csv"', "", ""),
        ('catalogues = ["../private/g.csv"]', "", ""),
        ('glossary = "g.csv"', "g.csv", "../private/g.csv"),
        ("", "standards", "../private"),
        ("", "standards/s.md", "../../private/s.md"),
        ("", "notes", "../private"),
        ("", "notes.md", "../private/s.md"),
        ("", "coherence-waivers.jsonl", "../private/empty"),
    ],
)
def test_nothing_outside_is_read_unless_the_user_allows_it(root, monkeypatch, configuration, link, target):
    (root / "coherence.toml").write_text(configuration)
    if link:
        (root / link).parent.mkdir(exist_ok=True)
        (root / link).symlink_to(target)
    result = run("check", "--hints")
    assert (result.exit_code, result.stderr.count("lies outside the repository")) == (2, 1)
    assert "277" not in result.stdout and "2.77" not in result.stdout
    monkeypatch.setenv(VARIABLE, str(root.parent))
    assert "lies outside" not in run("check").stderr


@pytest.mark.parametrize(
    ("link", "command"),
    [("coherence-waivers.jsonl", "waive --all --reason x"), ("r.html", "review -o r.html"), (".gitattributes", "init")],
)
def test_nothing_is_written_through_a_link(root, write, link, command):
    write({"clone/standards/s.md": STANDARD})
    (root / link).symlink_to("../private/empty")
    result = run(*command.split())
    assert (result.exit_code, "lies outside the repository" in result.stderr) == (2, True)
    assert (root.parent / "private/empty").read_bytes() == b""


def test_no_glossary_is_started_outside(root):
    (root / "coherence.toml").write_text('glossary = "../private/new.csv"')
    with pytest.raises(RefusalError, match="outside the repository"):
        add_to_glossary(find_config(root, root), Addition("ABC"))


def test_a_project_may_use_the_rest_of_its_repository(root, write):
    write({"clone/law/s.md": STANDARD, "clone/p/coherence.toml": 'standards = ["../law"]', "clone/p/a.md": WRONG})
    assert run("check", "p").exit_code == 1
