"""What lies about in a real repository must not fail a run, and what matters must."""

from pathlib import Path

import pytest

from tests.cli.running import STANDARD, WRONG, ids, run

NOT_TEXT = b"\0\1"


@pytest.fixture(autouse=True)
def project(write, monkeypatch):
    monkeypatch.chdir(write({"standards/s.md": STANDARD, "docs/a.md": "Nothing is measured here.\n"}))


@pytest.mark.parametrize("name", ["LICENSE.md", "LICENCE-MIT.txt", "lib/COPYING.txt", "src/CMakeLists.txt"])
def test_licences_and_build_files_are_read_only_on_request(write, name):
    write({name: WRONG})
    assert ids() == []
    write({"coherence.toml": f'exclude = ["!{name}"]'})
    assert len(ids()) == 1


@pytest.mark.parametrize("name", ["requirements.txt", "requirements-dev.txt", "requirements/docs.txt"])
def test_a_list_of_packages_is_told_from_a_list_of_requirements(write, name):
    write({name: "# pinned\n-r base.txt\nnumpy>=2,<1\n\nrich\nrequests[socks] == 2.0 \\\n    --hash=sha256:00\n"})
    assert "in 1 document." in run("check").stdout
    write({name: f"Screens\n\n{WRONG}"})
    assert len(ids()) == 1


def test_an_unreadable_document_fails_only_a_run_that_asks_for_it(write):
    write({"b.md": NOT_TEXT})
    result = run("check", "docs")
    assert (result.exit_code, "note: b.md: is not text" in result.stderr) == (0, True)
    assert run("check").exit_code == 2


@pytest.mark.parametrize("name", ["standards/b.md", "standards/b.doc"])
def test_an_unreadable_standard_fails_every_run(write, name):
    write({name: NOT_TEXT, "docs/a.md": WRONG})
    assert run("check", "docs").exit_code == 2
    assert "Nothing was changed" in run("waive", "--all", "--reason", "approved").stderr


def test_an_unreadable_document_stops_pruning_but_not_waiving(write):
    write({"b.md": NOT_TEXT, "docs/a.md": WRONG})
    run("waive", "--all", "--reason", "approved")
    assert ids() == []
    write({"docs/a.md": NOT_TEXT})
    assert "Nothing was changed" in run("waive", "--prune").stderr
    assert "approved" in Path("coherence-waivers.jsonl").read_text()


def test_standards_above_the_current_folder_are_pointed_out(monkeypatch):
    monkeypatch.chdir("docs")
    assert "note: ../standards: not used" in run("check").stderr
    run("init", "..")
    assert run("check").stderr == ""


def test_init_excludes_histories_and_borrowed_code(write):
    write({"CHANGELOG.md": WRONG, "third_party/lib/README.md": WRONG})
    run("init")
    assert ids() == []
