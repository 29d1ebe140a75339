"""The same content gives the same findings in every format, as a document and as a standard."""

import pytest

from coherence_ls.model.finding import Severity
from coherence_ls.project.config import find_config
from coherence_ls.project.project import Project
from tests.renderings import FORMATS

STANDARD = [
    ("title", "Rules for canoe slipways"),
    ("section", "Slipway"),
    ("text", "The clear width of the slipway shall be at least 1500 mm. Its slope shall not exceed 12%."),
    ("section", "Handrail"),
    ("text", "The handrail shall meet these requirements:"),
    ("list", ["The height of the handrail shall be at least 900 mm.", "The handrail shall be painted yellow."]),
    ("section", "Fittings"),
    (
        "table",
        "Loads on fittings",
        [["Fitting", "Minimum breaking load (kN)"], ["Mooring ring", "15"], ["Winch anchor", "40"]],
    ),
]
DOCUMENT = [
    ("title", "Design of the east slipway"),
    ("section", "Slipway"),
    ("text", "The clear width of the slipway is 1200 mm. The slope of the slipway is 10%."),
    ("text", "The parts are listed in Table 1, and the rail is described in Section 4."),
    ("section", "Handrail"),
    ("text", "The handrail has these features:"),
    ("list", ["The height of the handrail is 850 mm.", "The handrail is painted green."]),
    ("section", "Fittings"),
    ("table", "Chosen fittings", [["Fitting", "Breaking load (kN)"], ["Mooring ring", "18"], ["Winch anchor", "32"]]),
    ("text", "The winch cable is 10 m (52 ft) long."),
]
# The code, a word of the wrong text, and the clause of the standard that it goes against.
EXPECTED = [
    ("limit-violated", "1200", "1 Slipway"),
    ("missing-target", "4", ""),
    ("limit-violated", "850", "2 Handrail"),
    ("attribute-mismatch", "green", "2 Handrail"),
    ("limit-violated", "32", "3 Fittings"),
    ("conversion-mismatch", "52", ""),
]


def check(write, document, standard):
    root = write(
        {f"design.{document}": FORMATS[document](DOCUMENT), f"standards/s.{standard}": FORMATS[standard](STANDARD)}
    )
    project = Project(find_config(root, root))
    project.load()
    assert project.problems == []
    return project, str(root / f"design.{document}")


def reported(project, path):
    return [finding for finding in project.findings(path) if finding.severity is not Severity.HINT]


@pytest.mark.parametrize(
    ("document", "standard"), [*((name, "md") for name in FORMATS), *(("md", name) for name in FORMATS if name != "md")]
)
def test_the_findings_are_the_same(write, document, standard):
    project, path = check(write, document, standard)
    findings = reported(project, path)
    assert [finding.code for finding in findings] == [code for code, _, _ in EXPECTED]
    for finding, (_, word, clause) in zip(findings, EXPECTED, strict=True):
        assert word in project.text(path)[finding.span.start : finding.span.end]
        assert not clause or clause in finding.related[0].message
    assert project.coverage(path).agree == 2


@pytest.mark.parametrize("document", [name for name in FORMATS if name not in ("docx", "pdf")])
def test_a_fix_changes_only_the_value(write, document):
    project, path = check(write, document, "md")
    original = text = project.text(path)
    edits = [edit for f in reported(project, path) if f.code == "limit-violated" for edit in f.fixes[0].edits]
    for edit in sorted(edits, key=lambda edit: -edit.span.start):
        text = text[: edit.span.start] + edit.text + text[edit.span.end :]
    assert text == original.replace("1200", "1500").replace("850", "900").replace("32", "40")
