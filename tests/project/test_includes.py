import pytest

from coherence_ls.project.config import find_config
from coherence_ls.project.includes import DEPTH_LIMIT
from coherence_ls.project.project import Project

STANDARD = "The height of the flight screen shall be at least 2 m.\n"
CLAIM = "The height of the flight screen is {}.\n"
USE = CLAIM.format("{h}")


@pytest.fixture
def load(write):
    def load(files):
        root = write({"standards/s.md": STANDARD, **files})
        project = Project(find_config(root, root))
        project.load()
        return project, lambda name: str(root / name)

    return load


def codes(project, path):
    return [finding.code for finding in project.findings(path) if not finding.mirror]


@pytest.mark.parametrize(
    ("files", "user", "holder"),
    [
        ({"a.adoc": f":h: 1.8 m\n\n{USE}"}, "a.adoc", "a.adoc"),
        ({"a.adoc": ":abc: 1.8\n\n" + CLAIM.format("{abc} m")}, "a.adoc", "a.adoc"),
        ({"a.adoc": f":h: 3 m\n:n: 1.8\n:h: *{{n}}* m\n\n{USE}"}, "a.adoc", "a.adoc"),
        ({"a.adoc": f"include::p/b.adoc[]\n\n{USE}", "p/b.adoc": ":h: 1.8 m\n"}, "a.adoc", "p/b.adoc"),
        ({"a.adoc": ":h: 1.8 m\n\ninclude::b.adoc[]\n", "b.adoc": USE}, "b.adoc", "a.adoc"),
        (
            {"a.adoc": "include::b.adoc[]\ninclude::c.adoc[]\n", "b.adoc": ":h: 1.8 m\n", "c.adoc": USE},
            "c.adoc",
            "b.adoc",
        ),
        ({"a.rst": CLAIM.format("|h|") + "\n.. |h| replace:: 1.8 m\n"}, "a.rst", "a.rst"),
        (
            {"d/a.rst": ".. include:: /b.inc\n\n" + CLAIM.format("|h|"), "b.inc": ".. |h| replace:: 1.8 m\n"},
            "d/a.rst",
            "b.inc",
        ),
    ],
)
def test_a_value_is_reported_where_it_is_used_and_fixed_where_it_is_defined(load, files, user, holder):
    for _cache in ("cold", "warm"):
        project, path = load(files)
        (finding,) = project.findings(path(user))
        (edit,) = finding.fixes[0].edits
        assert project.text(path(user))[finding.span.start] in "{|"
        assert edit.span.path == path(holder)
    text = project.text(path(holder))
    fixed = text[: edit.span.start] + edit.text + text[edit.span.end :]
    assert fixed in (text.replace("1.8", "2"), text.replace("1.8", "2.0"))


def test_a_wrong_definition_is_one_finding_however_often_it_is_used(load):
    project, path = load({"a.adoc": f":h: 1.8 m\n\n{USE}\n{USE}"})
    assert [finding.mirror for finding in project.findings(path("a.adoc"))] == [False, True]


def test_included_text_is_reported_once_in_its_own_file(load):
    project, path = load({"a.adoc": "include::b.adoc[]\n\ninclude::b.adoc[]\n", "b.adoc": CLAIM.format("1.8 m")})
    assert (codes(project, path("a.adoc")), codes(project, path("b.adoc"))) == ([], ["limit-violated"])


def test_typing_in_an_included_file_updates_its_includer(load):
    project, path = load({"a.adoc": f"include::b.adoc[]\n\n{USE}", "b.adoc": ":h: 1.8 m\n"})
    project.stale()
    project.set_text(path("b.adoc"), "\n\n:h: 1.8 m\n")
    assert path("a.adoc") in project.stale()
    assert project.findings(path("a.adoc"))[0].fixes[0].edits[0].span.start == len("\n\n:h: ")
    project.set_text(path("b.adoc"), ":h: 2.2 m\n")
    assert path("a.adoc") in project.stale()
    assert codes(project, path("a.adoc")) == []
    project.close(path("b.adoc"))
    assert codes(project, path("a.adoc")) == ["limit-violated"]


def test_a_file_that_appears_on_disk_is_included(load, write):
    project, path = load({"a.rst": ".. include:: b.inc\n\n" + CLAIM.format("|h|")})
    assert codes(project, path("a.rst")) == ["broken-include"]
    assert path("b.inc") in project.includes.sought()
    write({"b.inc": ".. |h| replace:: 1.8 m\n"})
    project.refresh()
    assert codes(project, path("a.rst")) == ["limit-violated"]


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"a.adoc": "include::gone.adoc[]\n"}, "does not exist"),
        ({"a.adoc": "include::../out.adoc[]\n"}, "outside the project"),
        ({"a.adoc": "include::a.adoc[]\n"}, "cycle"),
        ({"a.adoc": "include::b.adoc[]\n", "b.adoc": "include::a.adoc[]\n"}, "cycle"),
        ({f"{n}.adoc": f"include::{n + 1}.adoc[opts=optional]\n" for n in range(DEPTH_LIMIT + 2)}, "chain"),
    ],
)
def test_a_broken_include_is_one_finding(load, files, words):
    project, path = load(files)
    (finding,) = (finding for name in files for finding in project.findings(path(name)))
    assert finding.code == "broken-include"
    assert words in finding.message


def test_a_link_that_leaves_the_project_is_not_followed(load, write, tmp_path_factory):
    outside = tmp_path_factory.mktemp("outside") / "b.inc"
    outside.write_text(".. |h| replace:: 1.8 m\n")
    (write({}) / "b.inc").symlink_to(outside)
    project, path = load({"a.rst": ".. include:: b.inc\n\n" + CLAIM.format("|h|")})
    assert codes(project, path("a.rst")) == ["broken-include"]


def test_the_fix_of_a_variable_leaves_the_table_that_uses_it_alone(load):
    row = f"| {CLAIM.format('|h|').strip()} |\n"
    rule = f"+{'-' * (len(row) - 3)}+\n"
    project, path = load({"a.rst": f"{rule}{row}{rule}\n.. |h| replace:: 180.5 cm\n"})
    (edit,) = project.findings(path("a.rst"))[0].fixes[0].edits
    assert project.text(path("a.rst"))[edit.span.start : edit.span.end] == "180.5 cm"
