"""An error in one check or one file is reported, takes down nothing else, and goes with its cause."""

import pytest

from coherence_ls.checks import local
from coherence_ls.checks.concepts import checker as concepts
from coherence_ls.checks.references import checker as references
from coherence_ls.matching import hearing, index
from coherence_ls.project.config import Config
from coherence_ls.project.project import Project

TEXT = "# 1 Screen\n\nThe height of the flight screen is 1.8 m.\n\nThe hose is 10 m (52 ft) long. See [it](#gone).\n"
ALL = {"limit-violated", "conversion-mismatch", "missing-target"}


@pytest.mark.parametrize(
    ("module", "name", "path_in", "lost"),
    [
        (local, "_passages", lambda facts: facts.document.path, {"conversion-mismatch"}),
        (index, "outline", lambda facts, name: name, {"limit-violated"}),
        (index, "Entry", lambda path, *rest: path, {"limit-violated"}),
        (hearing, "shortlist", lambda stated, *rest: stated.path, {"limit-violated"}),
        (references, "Outline", lambda path, source: path, {"missing-target"}),
        (references, "Review", lambda outline, library: outline.source.name, {"missing-target"}),
        (concepts, "Inventory", lambda source, old: source.name, set()),
        (concepts, "Circle", lambda own, *rest: own.source.name, set()),
    ],
)
def test_a_failure_costs_one_family_of_checks_in_one_file(write, monkeypatch, module, name, path_in, lost):
    standard = "The height of the flight screen shall be at least 2 m.\n"
    root = write({"standards/s.md": standard, "a.md": TEXT, "bad.md": "", "c.md": TEXT})
    project, bad, original = Project(Config(root)), str(root / "bad.md"), getattr(module, name)

    def failing(*arguments):
        if path_in(*arguments).endswith("bad.md"):
            raise ValueError("no luck")
        return original(*arguments)

    def codes():
        project.stale()
        return [{each.code for each in project.findings(str(root / file))} for file in ("a.md", "bad.md", "c.md")]

    project.load()
    assert codes() == [ALL, set(), ALL]
    with monkeypatch.context() as patch:
        patch.setattr(module, name, failing)
        project.set_text(bad, TEXT)
        for _ in range(2):
            assert codes() == [ALL, ALL - lost, ALL]
            assert [(each.path, "no luck" in each.message) for each in project.problems] == [(bad, True)]
    project.set_text(bad, TEXT.replace("1.8", "1.80").replace("10 m", "10.0 m"))
    assert codes() == [ALL, ALL, ALL]
    assert project.problems == []
