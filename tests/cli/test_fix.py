import re
import subprocess

import pytest

from coherence_ls.checks.engine import Engine
from coherence_ls.model.document import Span
from coherence_ls.model.finding import Edit, Finding, Fix, Kind, Severity
from coherence_ls.project import fixing
from coherence_ls.project.project import Project
from tests.cli.running import STANDARD, WRONG, ids, run


@pytest.fixture
def misspell(monkeypatch, tmp_path):
    """Add a check that replaces words as it is told, so that these tests do not depend on any real one."""
    monkeypatch.chdir(tmp_path)
    texts, store, findings = {}, Project._take_in, Engine.findings

    def remember(project, path, content):
        texts[path] = content.text if content else ""
        store(project, path, content)

    def misspell(changes, severity=Severity.WARNING):
        def found(engine, path):
            spans = [
                (Span(path, *m.span()), new) for old, new in changes.items() for m in re.finditer(old, texts[path])
            ]
            common = {"kind": Kind.CONCEPTUAL, "code": "spelt", "severity": severity, "confidence": 1, "message": ""}
            fixes = [Fix("", (Edit(span, new),), safe=True) for span, new in spans]
            made = [Finding(span=fix.edits[0].span, identity=(), fixes=(fix,), **common) for fix in fixes]
            return [*findings(engine, path), *made]

        monkeypatch.setattr(Engine, "findings", found)

    monkeypatch.setattr(Project, "_take_in", remember)
    return misspell


def test_only_safe_fixes_are_applied_and_the_rest_is_reported_at_its_new_place(write, misspell):
    root = write({"standards/s.md": STANDARD + "\nA smokr.\n", "a.md": "A smokr. " + WRONG})
    misspell({"smokr": "smoker"})
    result = run("check", "--fix")
    assert (root / "a.md").read_text() == "A smoker. " + WRONG
    assert "smokr" in (root / "standards/s.md").read_text()
    assert result.stdout.startswith("a.md:1:46: error[limit-violated]")
    assert (result.stderr, result.exit_code) == ("Applied 1 safe fix in 1 file.\n", 1)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "windows-1252"])
def test_every_other_byte_stays(write, misspell, encoding):
    text = "Café smokr.\r\n\r\nOne\rtwo\nsmokr"
    root = write({"a.md": text.encode(encoding)})
    misspell({"smokr": "smoker"})
    assert run("check", "--fix").exit_code == 0
    assert (root / "a.md").read_bytes() == text.replace("smokr", "smoker").encode(encoding)


def test_overlapping_fixes_take_turns(write, misspell):
    root = write({"a.md": "The bee smokr.\n"})
    misspell({"bee smok": "bee-smok", "smokr": "smoker"})
    assert "2 safe fixes" in run("check", "--fix").stderr
    assert (root / "a.md").read_text() == "The bee-smoker.\n"


def test_fixes_that_undo_each_other_come_to_an_end(write, misspell):
    write({"a.md": "grey\n"})
    misspell({"grey": "gray", "gray": "grey"})
    result = run("check", "--fix")
    assert ("1 safe fix" in result.stderr, result.exit_code) == (True, 1)


def test_what_is_waived_doubtful_or_not_named_is_left(write, misspell):
    root = write({"a.md": "A smokr.\n", "b.md": "A smokr.\n", "c.md": "A smokr.\n"})
    misspell({"smokr": "smoker"}, Severity.HINT)
    run("check", "--fix", "--hints")
    misspell({"smokr": "smoker"})
    run("waive", *ids("a.md"), "--reason", "a brand")
    run("check", "--fix", "a.md", "b.md")
    assert ["smokr" in (root / name).read_text() for name in ("a.md", "b.md", "c.md")] == [True, False, True]


def test_a_waiver_stays_with_its_use_among_like_ones(write, misspell):
    root = write({"a.md": "One smokr, two smokr, three smokr.\n"})
    misspell({"smokr": "smoker"})
    run("waive", ids()[1], "--reason", "a brand")
    run("check", "--fix")
    assert (root / "a.md").read_text() == "One smokr, two smokr, three smoker.\n"


def test_a_forbidden_term_is_replaced(write, monkeypatch):
    files = {"coherence.toml": 'glossary = "g.csv"', "g.csv": "term,forbidden\nsmoker,puffer\n"}
    monkeypatch.chdir(root := write({**files, "a.md": "Light the puffer.\r\n"}))
    assert run("check", "--fix").exit_code == 0
    assert (root / "a.md").read_bytes() == b"Light the smoker.\r\n"


def test_the_standard_of_another_project_is_left(write, misspell):
    root = write({"inner/coherence.toml": 'standards = ["../a.md"]', "inner/b.md": "Text.\n", "a.md": "A smokr.\n"})
    misspell({"smokr": "smoker"})
    assert run("check", "--fix").exit_code == 1
    assert (root / "a.md").read_text() == "A smokr.\n"


def test_a_refused_file_keeps_its_findings_and_the_others_are_fixed(write, misspell):
    root = write({"a.md": "Café ohm.".encode("windows-1252"), "b.md": "An ohm."})
    misspell({"ohm": "Ω"})
    result = run("check", "--fix")
    assert "a.md: is in windows-1252, which has no “Ω”" in result.stderr
    assert result.stdout.startswith("a.md:1:6: warning")
    assert ((root / "b.md").read_text(), result.exit_code) == ("An Ω.", 2)


def test_a_file_that_changed_meanwhile_is_left(write, misspell, monkeypatch):
    root, save = write({"a.md": "A smokr.\n"}), fixing.save
    misspell({"smokr": "smoker"})
    monkeypatch.setattr(fixing, "save", lambda change: (write({"a.md": "A smokr!\n"}), save(change)))
    result = run("check", "--fix")
    assert "was changed by another program" in result.stderr
    assert ((root / "a.md").read_text(), result.exit_code) == ("A smokr!\n", 2)


def test_the_diff_changes_nothing_and_git_can_apply_it(write, misspell):
    text = "\ufeffA smokr.\r\n\f\r\nThe smokr"
    root = write({"docs/a b.md": text})
    misspell({"smokr": "smoker"})
    result = run("check", "--diff")
    assert ((root / "docs/a b.md").read_bytes(), result.exit_code) == (text.encode(), 1)
    subprocess.run(["git", "apply", "-"], input=result.stdout_bytes, check=True, capture_output=True)
    assert (root / "docs/a b.md").read_bytes() == text.replace("smokr", "smoker").encode()
    assert run("check", "--diff").exit_code == 0


def test_an_added_line_ends_like_the_others():
    assert fixing.apply("a\r\nb\r\n", [Fix("", (Edit(Span("", 3, 3), "new\n"),))]) == "a\r\nnew\r\nb\r\n"
