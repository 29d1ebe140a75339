import json

import pytest

from coherence_ls.expert.feedback import Opinion, Passage
from coherence_ls.matching.lessons import CONFIRMED
from coherence_ls.project.lines_explained import line_span
from tests.cli.running import ids, report, run
from tests.expert.sample import FILES, NAMES, UNLINKED, findings, loaded

FILE = "coherence-feedback.jsonl"


def test_different_outlasts_a_new_value_and_other_edits(root):
    assert run("feedback", ids()[0], "different").exit_code == 0
    assert ids() == []
    (root / "plan.md").write_text("# Plan\n\nMind the bees.\n\nThe height of the\nflight screen is 1.5 m.\n")
    assert ids() == []
    assert "your feedback says that they are different" in run("explain", "plan.md:6").stdout
    (root / "other.md").write_text(FILES["plan.md"])
    assert [finding["file"] for finding in report()["findings"]] == ["other.md"]


def test_a_later_word_replaces_the_earlier(root):
    run("feedback", ids()[0], "different")
    run("feedback", "standards/hives.md:5", "fault", "--with", "plan.md:3")
    assert [finding["confidence"] for finding in report()["findings"]] == [CONFIRMED]
    version, stored = map(json.loads, (root / FILE).read_text().splitlines())
    assert (version, stored["stated"]["text"]) == ({"version": 1}, "The height of the flight screen is 1.8 m.")


def test_same_finds_a_missed_fault_and_teaches_the_words(root, write):
    write(UNLINKED)
    assert ids() == []
    result = run("feedback", "plan.md:1", "same", "--with", "standards/hives.md:1")
    assert "“quaffer” and “water trough” now mean the same" in result.stdout
    write({"more.md": "# Yard\n\nEach quaffer has a capacity of 15 litres.\n"})
    assert sorted(finding["text"] for finding in report()["findings"]) == ["12 litres", "15 litres"]


def test_feedback_on_names(root, write):
    write({"plan.md": NAMES})
    run("feedback", ids()[0], "fault")
    assert [(each["code"], each["confidence"]) for each in report()["findings"]] == [("term-variant", CONFIRMED)]
    run("feedback", ids()[0], "different")
    assert ids() == []


def test_a_live_project_follows_feedback_and_edits_as_a_fresh_one_would(root, write):
    write({"a.md": UNLINKED["plan.md"], "b.md": "The dew pond holds 20 litres.\n"})
    project, other = loaded(root), str(root / "b.md")
    findings(project), project.stale()
    pair = [project.expert.entries_in(line_span(project, str(root / name), 0))[0] for name in ("a.md", "b.md")]
    project.expert.tell(project.expert.on_pair(*pair, Opinion.FAULT))
    assert other in project.stale()
    for text, count in (("The dew pond holds 20 litres.", 3), ("Nothing.", 1), ("The dew pond holds 30 litres.", 3)):
        write({"b.md": text})
        project.set_text(other, text)
        assert findings(project) == findings(loaded(root))
        assert len(findings(project)) == count


@pytest.mark.parametrize(
    "files",
    [
        {"x.md": "# Yard\n\nThe stands are:\n\n- 40 cm high\n- painted white\n\nThey are 2 m apart.\n"},
        {"x.md": "## 2 Sizes\n\n| Stand | Height (cm) |\n|---|---|\n| Low | 30 |\n| Tall | 60 |\n"},
        {"standards/x.csv": "term,operator,value,unit\nstand height,>=,30,cm\n"},
    ],
)
def test_a_stored_passage_is_read_as_the_document_was(root, write, files):
    write(files)
    project, path = loaded(root), str(root / next(iter(files)))
    entries = [e for line in range(9) for e in project.expert.entries_in(line_span(project, path, line))]
    assert entries
    for entry in entries:
        project.expert.tell(project.expert.on_pair(entry, entry, Opinion.FAULT))
    stored = [found for each in loaded(root).expert.feedback for found in each.stated.statements()]
    assert set(stored) == {entry.statement for entry in entries}


def test_a_passage_survives_fields_that_come_and_go():
    passage = Passage("a.md", "2 m", "It is 2 m high.", 6, "en", context={"headings": ["Screen"], "retired": 1})
    assert [statement.text for statement in passage.statements()] == ["2 m"]


def test_two_branches_merge_and_different_prevails(root):
    id_ = ids()[0]
    run("feedback", id_, "fault")
    ours = (root / FILE).read_text()
    run("feedback", id_, "different")
    (root / FILE).write_text((root / FILE).read_text() + ours)
    assert (ids(), run("check").exit_code) == ([], 0)


def test_a_damaged_file_is_reported_and_left_alone(root):
    id_ = ids()[0]
    (root / FILE).write_text("<<<<<<< ours\n")
    for result in (run("check"), run("feedback", id_, "different"), run("train")):
        assert (result.exit_code, "merge conflict" in result.stderr) == (2, True)
    assert (root / FILE).read_text() == "<<<<<<< ours\n"


def test_what_feedback_cannot_change_is_refused(root, write):
    write({"plan.md": "The lid is 50 mm (3 in) deep.\n\nThe smoker weighs 2 kg.\n"})
    assert "waive the finding" in run("feedback", ids()[0], "different").stderr
    assert "do not measure the same" in run("feedback", "plan.md:3", "same", "--with", "standards/hives.md:5").stderr
    assert not (root / FILE).exists()
