import gc
import json
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from coherence_ls.cli import coherence
from coherence_ls.project.project import Project

STANDARD = "The height of the flight screen shall be at least 2 m.\n"
WRONG = "The height of the flight screen is 1.8 m.\n"
RIGHT = "The height of the flight screen is 2.2 m.\n"
EXAMPLE = Path(__file__).parents[2] / "examples/apiary"


@pytest.fixture(autouse=True)
def project(write, monkeypatch):
    monkeypatch.chdir(write({"standards/s.md": STANDARD, "docs/a.md": WRONG}))
    yield
    gc.enable()


def run(*arguments):
    return CliRunner().invoke(coherence, arguments, catch_exceptions=False)


def findings(*arguments):
    return json.loads(run("check", "--format", "json", *arguments).stdout)["findings"]


def test_text_shows_both_passages_the_fix_and_the_coverage():
    result = run("check")
    assert result.stdout.startswith("docs/a.md:1:36: error[limit-violated]: ")
    assert f"     1 | {WRONG}       | {' ' * 35}^^^^^\n" in result.stdout
    assert STANDARD in result.stdout
    assert "fix: Change to 2" in result.stdout
    assert result.stdout.endswith("Statements: 0 agree, 1 conflict, 0 not checked (100% checked).\n")
    assert result.exit_code == 1


def test_json_counts_code_points_from_one(write):
    write({"docs/a.md": "\ufeff# Plan\r\n\r\n🐝 é. " + WRONG})
    [finding] = findings()
    place = {"file": "docs/a.md", "range": {"start": {"line": 3, "column": 41}, "end": {"line": 3, "column": 46}}}
    assert finding.items() >= {**place, "text": "1.8 m", "kind": "numerical", "code": "limit-violated"}.items()
    assert finding["related"][0]["file"] == "standards/s.md"
    assert finding["fixes"][0]["safe"] is False


@pytest.mark.parametrize(
    ("level", "options", "status", "shown"),
    [
        ("warning", [], 1, 1),
        ("warning", ["--fail-on", "error"], 0, 1),
        ("error", ["--fail-on", "never"], 0, 1),
        ("hint", [], 0, 0),
        ("hint", ["--hints"], 0, 1),
    ],
)
def test_severity_decides_the_status(write, level, options, status, shown):
    write({"coherence.toml": f'[severity]\nlimit-violated = "{level}"'})
    assert (run("check", *options).exit_code, len(findings(*options))) == (status, shown)


def test_coverage_can_gate(write):
    write({"docs/a.md": RIGHT + "\nThe smoker has a mass of 2 kg.\n"})
    assert [run("check", "--min-coverage", percent).exit_code for percent in ("50", "51")] == [0, 1]


def test_a_named_file_is_judged_against_the_whole_project(write):
    write({"docs/b.md": WRONG})
    assert [finding["file"] for finding in findings("docs/b.md")] == ["docs/b.md"]


def test_a_disagreement_is_reported_once_whichever_side_is_named(write):
    write({"docs/a.md": "The inspection interval is 7 days.", "docs/b.md": "The inspection interval is 10 days."})
    assert [len(findings(path)) for path in ("docs", "docs/a.md", "docs/b.md")] == [1, 1, 1]


def test_nested_projects_are_checked_apart(write):
    write({"east/coherence.toml": "", "east/docs/a.md": WRONG})
    write({"west/coherence.toml": 'standards = ["../standards"]', "west/docs/a.md": WRONG})
    found = findings()
    assert [finding["file"] for finding in found] == ["docs/a.md", "west/docs/a.md"]
    assert found[0]["id"] != found[1]["id"]


@pytest.mark.parametrize(
    ("files", "named", "message"),
    [
        ({"docs/b.md": b"\0\1"}, "docs", "docs/b.md: is not text"),
        ({}, "missing.md", "missing.md: cannot be read"),
        ({"logo.png": ""}, "logo.png", "logo.png: is not in a format"),
        ({"east/coherence.toml": "exclud = []"}, "east", 'east/coherence.toml: unknown key "exclud"'),
        ({"coherence.toml": 'standards = ["standards", "law"]'}, "docs", '"law" matches no file'),
    ],
)
def test_a_problem_gives_status_2_and_the_rest_is_still_checked(write, files, named, message):
    write(files)
    result = run("check", named, "docs/a.md")
    assert message in result.stderr
    assert "limit-violated" in result.stdout
    assert result.exit_code == 2


def test_an_excluded_file_is_skipped_aloud_and_spoils_nothing(write):
    write({"coherence.toml": 'exclude = ["docs"]'})
    result = run("check", "docs/a.md")
    assert (result.exit_code, "docs/a.md: skipped" in result.stderr) == (0, True)


def test_an_internal_error_is_a_message(monkeypatch):
    monkeypatch.setattr(Project, "load", None)
    result = run("check")
    assert (result.exit_code, "internal error" in result.stderr) == (2, True)


@pytest.mark.parametrize("command", [["check"], ["check", "--format", "json"], ["tuples", "docs"]])
def test_control_characters_never_reach_the_terminal(write, command):
    write({"docs/\x1b[2J.md": f"\x1b]0;title\x07 \x9b \u202e. {WRONG}"})
    output = CliRunner().invoke(coherence, command, color=True).output
    assert "[2J.md" in output
    assert not any(control in output for control in ("\x1b[2J", "\x1b]", "\x07", "\x9b", "\u202e"))


def test_a_long_line_is_cut_around_the_value(write):
    write({"docs/a.md": "Bees hum. " * 50 + WRONG.strip() + " Bees hum." * 50})
    line, underline = run("check").stdout.split("\n")[1:3]
    assert len(line) <= 120
    assert line.index("1.8 m") == underline.index("^^^^^")


def test_tuples_shows_a_standard():
    [found] = json.loads(run("tuples", "--format", "json", "standards").stdout)["tuples"]
    assert found.items() >= {"file": "standards/s.md", "text": "2 m", "operator": ">=", "value": 2, "unit": "m"}.items()
    assert run("tuples", "standards").stdout == f"standards/s.md:1:51: <{found['term']}; >=; 2; m> requirement\n"


def test_explain():
    assert run("explain", "limit-violated").stdout.startswith("limit-violated (numerical)\n\n")
    assert "value-mismatch" in run("explain").stdout
    assert "Did you mean limit-violated?" in run("explain", "limit-violate").stderr


def test_the_example_shows_its_five_faults():
    assert {finding["text"] for finding in findings(str(EXAMPLE))} - {"7 days", "10 days"} == {
        "1.8 m",
        "white",
        "3 in",
        "113 °F",
    }
    assert len(findings(str(EXAMPLE))) == 5


@pytest.mark.parametrize(("argument", "heavy"), [("--version", "msgspec"), ("--help", "msgspec"), ("check", "pygls")])
def test_heavy_imports_stay_off_paths_that_do_not_need_them(argument, heavy):
    command = [sys.executable, "-X", "importtime", "-c", "from coherence_ls.cli import main; main()", argument]
    imports = subprocess.run(command, capture_output=True, text=True).stderr
    assert "click" in imports
    assert heavy not in imports
