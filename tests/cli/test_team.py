"""`init`, and the formats for CI."""

import json
import tomllib
from pathlib import Path

import pytest

from tests.cli.running import STANDARD, WRONG, ids, run


@pytest.fixture(autouse=True)
def project(write, monkeypatch):
    monkeypatch.delenv("GITHUB_WORKSPACE", raising=False)
    monkeypatch.chdir(write({"standards/s.md": STANDARD, "docs/a é,1%.md": "🐝. " + WRONG}))


def sarif():
    [only] = json.loads(run("check", "--format", "sarif").stdout)["runs"]
    return only


def test_init_changes_no_verdict_and_overwrites_nothing(write):
    write({".git/HEAD": "", ".gitattributes": "*.png binary", "CHANGELOG.md": ""})
    before = ids()
    assert run("init").exit_code == 0
    written = Path("coherence.toml").read_text()
    assert tomllib.loads(written).items() >= {"standards": ["standards"], "exclude": ["CHANGELOG.md"]}.items()
    assert Path(".gitattributes").read_text() == (
        "*.png binary\ncoherence-waivers.jsonl merge=union\ncoherence-feedback.jsonl merge=union\n"
    )
    assert (ids(), run("init").exit_code, Path("coherence.toml").read_text()) == (before, 2, written)


def test_init_never_lists_standards_that_are_not_there():
    assert run("init", "new", "--standards", "law").exit_code == 2
    assert run("init", "new").exit_code == run("check", "new").exit_code == 0


def test_sarif_has_the_place_the_other_side_the_fix_and_the_help():
    log = sarif()
    [result] = log["results"]
    place = result["locations"][0]["physicalLocation"]
    region = {"startLine": 1, "startColumn": 39, "endLine": 1, "endColumn": 44}
    assert place["artifactLocation"]["uri"] == "docs/a%20%C3%A9%2C1%25.md"
    assert place["region"] == {**region, "snippet": {"text": "1.8 m"}}
    assert result["relatedLocations"][0]["physicalLocation"]["artifactLocation"]["uri"] == "standards/s.md"
    assert result["fixes"][0]["artifactChanges"][0]["replacements"][0]["deletedRegion"] == region
    assert list(result["partialFingerprints"].values()) == ids()
    [rule] = [rule for rule in log["tool"]["driver"]["rules"] if rule["id"] == result["ruleId"]]
    assert "## Example" in rule["help"]["markdown"]


def test_sarif_says_when_the_run_was_incomplete(write):
    write({"bad.md": b"\0\0\0"})
    [invocation] = sarif()["invocations"]
    assert invocation["executionSuccessful"] is False
    assert "is not text" in invocation["toolExecutionNotifications"][0]["message"]["text"]


def test_sarif_makes_no_link_or_placeholder_of_a_quotation(write):
    write({"standards/s.md": STANDARD.replace(".", r", as `[shown](x)` in `{0}`.")})
    assert r"\[shown\](x) in {{0}}" in sarif()["results"][0]["message"]["text"]


def test_an_annotation_is_one_line_whatever_the_text(write):
    write({"standards/s.md": STANDARD.replace(".", ", see `%0A::error::x`.")})
    result = run("check", "--format", "github")
    [line] = [line for line in result.stdout.splitlines() if "::" in line]
    assert line.startswith(
        "::error file=docs/a é%2C1%25.md,title=limit-violated,line=1,endLine=1,col=39,endColumn=44::"
    )
    assert ("%250A::error::x" in line, "%0AFix: Change to 2" in line, result.exit_code) == (True, True, 1)


def test_annotations_count_from_the_checkout(monkeypatch):
    monkeypatch.setenv("GITHUB_WORKSPACE", str(Path.cwd().parent))
    assert f"file={Path.cwd().name}/docs/" in run("check", "--format", "github").stdout
