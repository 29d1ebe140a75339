"""The HTML report as a file. test_report_in_browser.py has what needs a browser."""

import json
import re

import pytest
from bs4 import BeautifulSoup

from coherence_ls.cli.report_html.reliance import Tie, picture
from tests.cli.running import STANDARD, WRONG, ids, run

CODE = """# Hive code

## 1 Screens

### 1.1 Flight screen

The height of the flight screen shall be at least 2 m.

### 1.2 Gate

The width of the gate shall be at least 900 mm. The closing force of the gate shall not exceed 30 N.

## 2 Water

The capacity of the water trough shall be at least 20 litres.
"""
PLAN = """# Plan

The height of the **flight screen** is 1.8 m.

The width of the gate is 950 mm, as the [rule for gates](standards/code.md#12-gate) asks.

The smoker weighs 2 kg. See [the map](map.md) and ISO 9001.
"""


@pytest.fixture
def review(write, monkeypatch):
    def review(files, *arguments, status=0):
        root = write(files)
        monkeypatch.chdir(root)
        result = run("review", *arguments, "-o", "report.html")
        assert result.exit_code == status, result.output
        return BeautifulSoup((root / "report.html").read_text(encoding="utf-8"), "lxml")

    return review


def texts(page, selector):
    return [" ".join(element.get_text().split()) for element in page.select(selector)]


def test_a_finding_has_both_passages_without_their_markup(review):
    page = review({"standards/code.md": CODE, "plan.md": PLAN})
    assert texts(page, "[data-kind=numerical] figure blockquote") == [WRONG.strip(), STANDARD.strip()]
    assert texts(page, "[data-kind=numerical] mark") == ["1.8 m", "2 m"]
    assert {article["id"] for article in page.select("#findings article")} == {f"f-{each}" for each in ids()}


def test_a_cell_is_quoted_with_its_row_and_headers(review):
    table = "| Item | Height |\n|---|---|\n| Hive stand | 0.4 m |\n| Flight screen | 1.8 m |\n"
    page = review({"standards/code.md": STANDARD, "plan.md": table})
    assert texts(page, "article blockquote :is(th, td)") == ["Item", "Height", "Flight screen", "1.8 m"]


def test_coverage_gives_each_outcome_and_adds_up_as_check_does(review):
    page = review({"standards/code.md": CODE, "plan.md": PLAN})
    rows = {row.mark.text: row["data-status"] for row in page.select("#coverage tr[data-status]")}
    assert rows == {"1.8 m": "conflicts", "950 mm": "agrees", "2 kg": "not checked"}
    assert texts(page, "#coverage summary span")[0] in run("check").stdout


def test_only_the_unanswered_limits_of_a_cited_clause_are_listed(review):
    assert texts(review({"standards/code.md": CODE, "plan.md": PLAN}), "#limits mark") == ["30 N"]
    answered = review({"gate.md": "The closing force of the gate is 25 N.\n"}, "plan.md")
    assert texts(answered, "#limits mark") == []


def test_a_cited_clause_takes_in_its_subclauses_and_a_wrong_value_is_an_answer(review):
    page = review({"standards/code.md": CODE, "plan.md": WRONG + "\nSee [screens](standards/code.md#1-screens).\n"})
    assert texts(page, "#limits mark") == ["900 mm", "30 N"]


def test_every_reference_has_its_status(review):
    page = review({"standards/code.md": CODE, "plan.md": PLAN})
    rows = {row.select("td")[2].text: row["data-status"] for row in page.select("#references tr[data-status]")}
    assert rows == {"standards/code.md#12-gate": "resolved", "map.md": "missing", "ISO 9001": "not checked"}


def test_waivers_and_comments_are_listed_with_their_reasons(review):
    comment = "<!-- coherence: ignore-file -- a hedge stands behind it -->\n\n"
    review({"standards/code.md": STANDARD, "a.md": WRONG, "b.md": comment + WRONG})
    run("waive", "--all", "--reason", "Agreed with <b>the council</b>")
    page = review({})
    assert not page.select("#findings article")
    reasons = ["Waived Agreed with <b>the council</b>", "Waived by a comment a hedge stands behind it"]
    assert texts(page, "#waivers .reason") == reasons


def test_a_matched_finding_is_explained(review):
    why = review({"standards/code.md": STANDARD, "plan.md": WRONG}).select_one(".why")
    stated, reference = texts(why, "code")
    assert "=; 1.8; m>" in stated
    assert ">=; 2; m>" in reference
    assert len(why.select(".curve")) == len(why.select(".inputs tbody tr")) > 3
    assert texts(why, ".fired tbody td")[1].startswith("IF ")
    assert len(why.select(".neighbours blockquote")) == 2
    assert why.select(".map path title")


def test_a_second_run_gives_the_same_bytes_and_does_not_read_the_first_report(review, tmp_path):
    review({"standards/code.md": CODE, "plan.md": PLAN})
    first = (tmp_path / "report.html").read_bytes()
    review({})
    assert (tmp_path / "report.html").read_bytes() == first
    assert sorted(path.name for path in tmp_path.iterdir()) == ["plan.md", "report.html", "standards"]


def test_no_folder_outside_the_project_is_named(review, tmp_path):
    standards = json.dumps([str(tmp_path / "private/shelf"), str(tmp_path / "private/gone")])
    plan = WRONG + "\nSee [gates](../private/shelf/code.md#12-gat).\n"
    files = {"private/shelf/code.md": CODE, "site/coherence.toml": f"standards = {standards}", "site/plan.md": plan}
    page = review(files, "site", status=2)
    assert "…/code.md" in texts(page, "figcaption b")
    assert tmp_path.name not in str(page)
    assert "private" not in " ".join(texts(page, "h3, figcaption, .problems, .fixes, #reliance"))


def test_projects_keep_their_folders_in_one_report(review):
    one = {"coherence.toml": "", "standards/code.md": STANDARD, "plan.md": WRONG}
    page = review({f"{site}/{name}": text for site in ("east", "west") for name, text in one.items()})
    assert [article["data-file"] for article in page.select("article")] == ["east/plan.md", "west/plan.md"]


def test_an_unreadable_file_is_named_in_the_page(review):
    page = review({"standards/code.md": STANDARD, "plan.md": WRONG, "broken.docx": b"not a zip"}, status=2)
    assert texts(page, ".problems b") == ["broken.docx"]
    assert len(page.select("article")) == 1


@pytest.mark.parametrize("content", ["<p>The gate is 950 mm wide.</p>", ""])
def test_an_input_is_never_overwritten(write, monkeypatch, content):
    root = write({"plan.md": WRONG, "page.html": content})
    monkeypatch.chdir(root)
    result = run("review", "-o", "page.html")
    assert (result.exit_code, (root / "page.html").read_text()) == (2, content)
    assert "choose another name" in result.stderr


@pytest.mark.parametrize("arguments", [["missing.md"], ["standards"], ["--suggest"]])
def test_nothing_is_written_for_a_bad_request(write, monkeypatch, arguments):
    root = write({"standards/code.md": STANDARD, "plan.md": WRONG})
    monkeypatch.chdir(root)
    assert run("review", *arguments, "-o", "report.html").exit_code == 2
    assert not (root / "report.html").exists()


@pytest.mark.parametrize("name", ["part-{n}.md", "team-{team}/part-{n}.md", "part-{n}/index.md"])
def test_the_picture_of_300_files_stays_small_and_leaves_no_file_out(name):
    names = [name.format(n=n, team=n % 6) for n in range(300)]
    ties = {
        (names[n], other): Tie(citations=1 + n % 5) for n in range(300) for other in (names[n * 7 % 299], "code.md")
    }
    drawn = picture(ties, {"code.md"})
    assert max(len(drawn.sources), len(drawn.targets)) <= 14
    assert len(drawn.lines) <= 40
    assert {box for line in drawn.lines for box in (line.source, line.target)} == {*drawn.sources, *drawn.targets}
    sizes = [re.search(r"(\d+) (other )?documents", box.name) for box in drawn.sources]
    assert sum(int(size[1]) if size else 1 for size in sizes) == 300
    assert [box.name for box in drawn.targets if box.is_standard] == ["code.md"]
