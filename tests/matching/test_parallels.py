"""Values that differ on purpose, each beside the same words where they do not."""

import pytest

from coherence_ls.model.finding import Severity
from coherence_ls.project.config import Config
from coherence_ls.project.project import Project


def warnings(tmp_path, text):
    project, path = Project(Config(tmp_path)), str(tmp_path / "a.md")
    project.set_text(path, text)
    return [each.code for each in project.findings(path) if each.severity is not Severity.HINT and not each.mirror]


def sections(one, other):
    sentence = "The retry timeout of the pump controller is {} seconds."
    return f"# Pumps\n\n## {one}\n\n{sentence.format(30)}\n\n## {other}\n\n{sentence.format(35)}\n"


@pytest.mark.parametrize("headings", [("Summary", "Faults"), ("Specification", "Verification")])
def test_one_sentence_with_two_values_under_unlike_headings_is_a_fault(tmp_path, headings):
    assert warnings(tmp_path, sections(*headings)) == ["value-mismatch"]


@pytest.mark.parametrize(
    "headings",
    [("Alder unit", "Aspen unit"), ("start()", "shut_down()"), ("Quick, 30 seconds", "After 35 seconds or so")],
)
def test_entries_of_one_series_are_no_fault(tmp_path, headings):
    assert warnings(tmp_path, sections(*headings)) == []


@pytest.mark.parametrize(("condition", "codes"), [("below 22", []), ("above 26", ["attribute-mismatch"])])
def test_values_for_conditions_that_exclude_each_other_are_no_fault(tmp_path, condition, codes):
    sentence = "The roof vent is {} when the temperature is {} °C."
    text = f"## Summary\n\n{sentence.format('open', 'above 26')}\n\n## Use\n\n{sentence.format('closed', condition)}\n"
    assert warnings(tmp_path, text) == codes


def sites(*sentences):
    """Each sentence comes with its value at one site and at the other."""
    leeds, bristol = (" ".join(text.format(values[site]) for text, *values in sentences) for site in (0, 1))
    return f"# Sites\n\n## Leeds\n\n{leeds}\n\n## Bristol\n\n{bristol}\n"


TANK, RENT = ("The tank capacity is {} l.", 500, 800), ("The monthly rent is ${}.", 1200, 1500)
SHARED = [("The gate width is {} m.", 4, 4), ("The boiler pressure is {} bar.", 3, 3)]


def test_sections_that_differ_in_several_values_are_cases(tmp_path):
    assert warnings(tmp_path, sites(TANK, RENT)) == []


def test_sections_that_mostly_agree_are_compared(tmp_path):
    assert warnings(tmp_path, sites(TANK, RENT, *SHARED)) == ["value-mismatch"] * 2


@pytest.mark.parametrize(("second", "codes"), [("Flow in 2021", []), ("Measured flow", ["value-mismatch"])])
def test_tables_whose_headers_differ_only_in_numbers_are_one_series(tmp_path, second, codes):
    table = "| Item | {} |\n|---|---|\n| Feed pump | {} l/s |\n"
    text = f"## Design\n\n{table.format('Flow in 2020', 5)}\n## Summary\n\n{table.format(second, 6)}"
    assert warnings(tmp_path, text) == codes
