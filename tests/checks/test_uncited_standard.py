import pytest

from coherence_ls.project.config import Config
from coherence_ls.project.project import Project
from tests.cli.running import run

STABLES = """\
# ISO 99001 Stables

The width of a stall door shall be at least 1.2 m.

The height of the aisle shall be at least 2.8 m.

The volume of a water trough shall be at least 60 litres.
"""
KILNS = "# ISO 99002 Kilns\n\nThe temperature of the kiln shall not exceed 900 °C.\n"
DESIGN = """\
# Design

The width of the stall door is 1.2 m.

The height of the aisle is 2.8 m.

The volume of the water trough is 60 litres.
"""


@pytest.fixture
def project(write):
    root = write({"standards/stables.md": STABLES, "standards/kilns.md": KILNS, "design.md": DESIGN})
    project = Project(Config(root))
    project.load()
    return project


def findings(project, text):
    path = str(project.config.root / "design.md")
    project.set_text(path, text)
    return project.findings(path)


def fixed(text, finding):
    for edit in sorted(finding.fixes[0].edits, key=lambda edit: -edit.span.start):
        text = text[: edit.span.start] + edit.text + text[edit.span.end :]
    return text


def test_the_first_value_gets_a_hint_that_its_fix_removes(project):
    (hint,) = findings(project, DESIGN)
    assert (hint.code, hint.severity, DESIGN[hint.span.start : hint.span.end]) == ("uncited-standard", "hint", "1.2 m")
    assert "is 1.2 m (ISO 99001).\n" in fixed(DESIGN, hint)
    assert findings(project, fixed(DESIGN, hint)) == []


def test_the_fix_adds_to_a_list_of_references(project):
    text = DESIGN + "\nBricks are fired to ISO 99002.\n\n## References\n\n1. ISO 99002, Kilns.\n"
    (hint,) = findings(project, text)
    assert fixed(text, hint).endswith("1. ISO 99002, Kilns.\n2. ISO 99001.\n")
    assert findings(project, fixed(text, hint)) == []


@pytest.mark.parametrize(
    "text",
    [
        DESIGN + "\nWe follow ISO 99001.\n",
        DESIGN + "\nSee [the rules](standards/stables.md).\n",
        DESIGN.replace("2.8 m", "3.5 m"),  # it complies, but was not taken from there
    ],
)
def test_silence(project, text):
    assert findings(project, text) == []


def test_the_hint_follows_the_standards(project):
    assert findings(project, DESIGN)
    project.stale()
    design = str(project.config.root / "design.md")
    project.set_text(str(project.config.root / "standards/stables.md"), KILNS)
    assert design in project.stale()
    assert project.findings(design) == []
    assert project.descriptors(design) == []


def test_the_index_names_the_standards_that_a_document_is_about(project, monkeypatch):
    monkeypatch.chdir(project.config.root)
    assert run("index").stdout == "design.md\n  1.00 standards/stables.md\n"
