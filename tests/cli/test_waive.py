import json
import subprocess
from pathlib import Path

import pytest

from tests.cli.running import STANDARD, WRONG, ids, report, run

WAIVERS = Path("coherence-waivers.jsonl")
TANKS = {"x.md": "The buffer tank holds 800 litres.\n", "y.md": "The buffer tank holds 600 litres.\n"}


@pytest.fixture(autouse=True)
def project(write, monkeypatch):
    monkeypatch.chdir(write({"standards/s.md": STANDARD, "a.md": WRONG}))


def waive_all():
    assert run("waive", "--all", "--reason", "approved").exit_code == 0


def git(*arguments):
    subprocess.run(["git", "-c", "user.name=t", "-c", "user.email=t@example.com", *arguments], check=True)


def test_the_id_that_check_prints_waives_its_finding():
    [id_] = ids()
    assert f"id: {id_}" in run("check").stdout
    assert run("waive", id_[:5], "--reason", 'Approved,\n"for now"').exit_code == 0
    version, waiver = map(json.loads, WAIVERS.read_text().splitlines())
    assert (version, waiver["text"], waiver["reason"]) == ({"version": 1}, "1.8 m", 'Approved,\n"for now"')
    result = run("check")
    assert (result.stdout.splitlines()[0], result.exit_code) == ("No findings in 1 document. 1 waived.", 0)
    assert "waived already" in run("waive", id_, "--reason", "again").stderr


@pytest.mark.parametrize(
    "arguments", [["--all"], ["--all", "--reason", " "], ["--reason", "r"], ["ffff", "--reason=r"]]
)
def test_a_bad_request_writes_nothing(arguments):
    assert (run("waive", *arguments).exit_code, WAIVERS.exists()) == (2, False)


def test_a_waiver_survives_rewrapping_and_edits_elsewhere(write):
    waive_all()
    write(
        {"a.md": "Bees fly.\r\n\r\n" + WRONG.replace(" ", "\r\n"), "standards/s.md": STANDARD.replace(" be ", "\nbe ")}
    )
    assert report().items() >= {"findings": [], "waived": 1, "unused": []}.items()


@pytest.mark.parametrize("change", [{"a.md": WRONG.replace("8", "7")}, {"standards/s.md": STANDARD.replace("2", "3")}])
def test_a_waiver_lapses_with_the_value_or_the_clause(write, change):
    waive_all()
    write(change)
    result = run("check")
    assert ("“1.8 m” in a.md) matches no finding" in result.stderr, result.exit_code) == (True, 1)


def test_unused_waivers_are_reported_and_pruned_only_for_the_whole_project(write):
    write({"b.md": WRONG})
    waive_all()
    Path("a.md").rename("standards/none.md")
    write({"standards/none.md": "", "c.md": "Text.\n"})
    assert (len(report()["unused"]), report("b.md")["unused"]) == (1, [])
    assert run("waive", "--prune", "--path", "b.md").exit_code == 2
    assert "Removed 1 unused waiver." in run("waive", "--prune").stdout
    assert report().items() >= {"findings": [], "waived": 1, "unused": []}.items()


def test_nothing_is_pruned_while_a_standard_cannot_be_read(write):
    waive_all()
    before = WAIVERS.read_bytes()
    write({"standards/s.md": b"\0\0\0"})
    assert report()["unused"] == []
    assert (run("waive", "--prune").exit_code, WAIVERS.read_bytes()) == (2, before)


@pytest.mark.parametrize("side", TANKS)
def test_waiving_either_side_silences_both(write, side):
    write(TANKS)
    [id_] = ids(side)
    run("waive", id_, "--reason", "two models")
    assert ids("x.md") == ids("y.md") == ids(*TANKS) == report()["unused"] == []


def test_no_byte_of_the_file_is_lost(write):
    old = '\ufeff{"version": 1, "team": "é"}\r\n\r\n{"reason":"r","file":"z.md","id":"1","code":"later","until":2030}'
    write({WAIVERS.name: old})
    waive_all()
    run("waive", "--prune")
    lines = WAIVERS.read_bytes().decode().split("\r\n")
    assert json.loads(lines.pop(2))["file"] == "a.md"
    assert "\r\n".join(lines) == old + "\r\n"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"version": 2}\n["anything"]\n', "has format version 2, and this release reads version 1"),
        ('{"version": 1}\n<<<<<<< HEAD\n', "line 2 is the marker of a merge conflict"),
        ('{"version": 1}\n{"file": "a.md", "id": "1"}\n', "line 2 is not a waiver"),
        ('{"version": 1}\n{"file"\n', "line 2 is not a waiver"),
        ('{"file": "a.md", "id": "1", "reason": "r"}\n', "has lost its format version"),
    ],
)
def test_a_file_that_cannot_be_understood_is_named_and_left(write, content, message):
    write({WAIVERS.name: content})
    result = run("check")
    assert (message in result.stderr, "limit-violated" in result.stdout, result.exit_code) == (True, True, 2)
    assert (run("waive", "--all", "--reason", "r").exit_code, WAIVERS.read_text()) == (2, content)


def test_two_branches_that_each_start_the_file_merge(write):
    write({"b.md": WRONG})
    git("init", "-qb", "one")
    assert run("init").exit_code == 0
    git("add", ".")
    git("commit", "-qm", "start")
    git("branch", "two")
    for branch, name in (("one", "a.md"), ("two", "b.md")):
        git("switch", "-q", branch)
        run("waive", "--all", "--path", name, "--reason", branch)
        git("add", ".")
        git("commit", "-qm", branch)
    git("merge", "-q", "--no-edit", "one")
    assert report().items() >= {"findings": [], "waived": 2}.items()


def test_waivers_are_carried_over_to_the_new_names_of_files_and_folders(write):
    write(TANKS | {"a.md": WRONG + "\n" + WRONG + "\nSee [the plan](nowhere.md).\n"})
    waive_all()
    before, waived = WAIVERS.read_text().splitlines(), report()["waived"]
    Path("standards/law").mkdir()
    moves = {"a.md": "b.md", "y.md": "z.md", "standards/s.md": "standards/law/s.md"}
    for old, new in moves.items():
        Path(old).rename(new)
    assert ids() and "--moved OLD NEW" in run("check").stderr
    options = ["--moved", "a.md", "b.md", "--moved", "y.md", "z.md", "--moved", "standards", "standards/law"]
    assert f"Carried over {waived} waivers" in run("waive", *options).stdout
    assert set(before) < set(WAIVERS.read_text().splitlines())
    assert "Carried over 0 waivers" in run("waive", *options).stdout
    run("waive", "--prune")
    assert report().items() >= {"findings": [], "waived": waived, "unused": []}.items()
    assert WAIVERS.read_text().count('"reason": "approved"') == waived


def test_a_move_carries_no_waiver_to_a_changed_value_or_to_another_file(write):
    waive_all()
    Path("a.md").unlink()
    write({"b.md": WRONG.replace("1.8", "1.7"), "c.md": WRONG})
    assert "Carried over 0 waivers" in run("waive", "--moved", "a.md", "b.md").stdout
    assert len(ids()) >= 2
    assert run("waive", "--moved", "a.md", "nowhere.md").exit_code == 2


def stored_earlier(term):
    """A waiver of WRONG by a release that worded its term otherwise."""
    message = f"{term} is 1.8 m; s.md requires at least 2 m: “{STANDARD.strip()}”"
    waiver = {
        "file": "a.md",
        "id": "0123456789ab",
        "code": "limit-violated",
        "text": "1.8 m",
        "against": "standards/s.md",
    }
    WAIVERS.write_text('{"version": 1}\n' + json.dumps(waiver | {"reason": "approved", "message": message}) + "\n")


@pytest.mark.parametrize(
    "term", ["Height", "The value for flight screens, flight screen height", "Height of the apiary"]
)
def test_a_waiver_outlives_the_wording_of_its_term(write, term):
    write({"a.md": "Bees live in the apiary.\n\n" + WRONG})
    stored_earlier(term)
    assert report().items() >= {"findings": [], "waived": 1, "unused": []}.items()
    assert "Removed 0" in run("waive", "--prune").stdout


def test_a_waiver_outlives_the_code_that_a_bare_figure_gave(write):
    rule = "The floor screed shall be cured for 7 days."
    write({"a.md": "The floor screed is cured for 4 days.\n", "standards/s.md": f"# Rules\n\n{rule}\n"})
    assert len(ids()) == 1
    waiver = {"file": "a.md", "id": "0444c9b3c5d2", "code": "value-mismatch", "text": "4 days", "reason": "approved"}
    waiver |= {
        "against": "standards/s.md",
        "message": f"Floor screed is 4 days; s.md (Rules) requires 7 days: “{rule}”",
    }
    WAIVERS.write_text('{"version": 1}\n' + json.dumps(waiver) + "\n")
    assert report().items() >= {"findings": [], "waived": 1, "unused": []}.items()


@pytest.mark.parametrize(
    ("term", "files"),
    [
        ("Height", {"a.md": WRONG.replace("1.8", "1.7")}),
        ("Height", {"standards/s.md": STANDARD.replace("2 m", "2.1 m")}),
        ("Height", {"a.md": f"{WRONG}\n{WRONG}"}),
        ("Span of roof", {"a.md": "The span of the roof is unknown.\n\n" + WRONG}),
        ("Height of north screen", {}),
        ("Height of flight screen S1", {"a.md": "See S1.\n\n" + WRONG.replace("screen", "screen S2")}),
    ],
    ids=["value", "clause", "one for one", "another thing", "the writer's word", "another identifier"],
)
def test_a_reworded_waiver_accepts_nothing_else(write, term, files):
    write(files)
    stored_earlier(term)
    assert len(ids()) == 1


def test_the_waiver_of_a_twin_that_has_gone_does_not_pass_to_the_other(write):
    write({"a.md": f"{WRONG}\n{WRONG}"})
    first, second = ids()
    run("waive", second, "--reason", "approved")
    write({"a.md": WRONG})
    assert ids() == [first]


def test_a_waiver_outlives_the_bound_that_its_value_was_given(write):
    write({"a.md": WRONG})
    stored_earlier("Height")
    WAIVERS.write_text(WAIVERS.read_text().replace(" is 1.8 m", " is allowed to be at most 1.8 m"))
    assert report().items() >= {"findings": [], "waived": 1, "unused": []}.items()
