"""Wordings of published standards, each with a value that meets it and one that does not."""

import pytest

from coherence_ls.extract.quantities import find_quantities
from tests.checks.test_local import check
from tests.extract.test_statements import statements
from tests.matching.support import findings, warnings


@pytest.mark.parametrize(
    ("rule", "sentence", "sound", "wrong"),
    [
        (
            "The temperature difference across the oven wall shall be 25 °C.",
            "The temperature difference across the oven wall is {}.",
            "25 K",
            "20 K",
        ),
        (
            "The temperature rise of the bearing shall not exceed 20 °C.",
            "The temperature rise of the bearing is {}.",
            "35 °F",
            "40 °F",
        ),
        (
            "The tie bar shall be between an angle of 60° and 80° to the deck.",
            "The angle of the tie bar to the deck is {}°.",
            70,
            52,
        ),
        (
            "The head pad shall have a minimum width and height of 150 mm.",
            "The height of the head pad is {} mm.",
            160,
            140,
        ),
        ("The minimum width of the grass verge is about 3 m.", "The width of the grass verge is {} m.", 3.5, 2.5),
        (
            "No porthole shall be fitted in such a position that its sill is less than 500 mm above the waterline.",
            "The sill of each porthole is {} mm above the waterline.",
            600,
            420,
        ),
        (
            "If used outdoors the charger shall supply at least 13 A.",
            "The charger supplies {} A when it is used outdoors.",
            16,
            11,
        ),
        ("Non-potable water shall be at 3 bar or less.", "Nonpotable water is at {} bar.", 2, 4),
        ("The motor power shall not exceed 200 kW.", "The motor power is {} Kw.", 150, 250),
        (
            "Fixed ladders more than 20 feet in height shall be provided with a cage.",
            "Fixed ladders more than {} feet in height shall be provided with a cage.",
            18,
            24,
        ),
        ("Passages: minimum width 1.5 m", "The width of the passages is {} m.", 1.8, 1.2),
        ("Ice cream shall be stored at - 20 °C or colder.", "Ice cream is stored at {} °C.", -22, -18),
    ],
)
def test_only_the_wrong_value_is_reported(tmp_path, rule, sentence, sound, wrong):
    assert warnings(tmp_path, rule, sentence.format(sound)) == []
    assert len(warnings(tmp_path, rule, sentence.format(wrong))) == 1


def test_a_cryogenic_temperature_is_no_difference(tmp_path):
    rule = "The temperature of the sample bath shall be −196 °C."
    assert warnings(tmp_path, rule, "The temperature of the sample bath is 77.15 K.") == []


@pytest.mark.parametrize("ending", ["for no more than 30 s", "until the load is in"])
def test_a_passing_state_is_not_required(tmp_path, ending):
    assert warnings(tmp_path, f"The furnace door shall stay open {ending}.", "The furnace door is closed.") == []


def test_a_period_in_words_is_no_wrong_unit(tmp_path):
    rule = "The sprinkler valve shall be tested at least weekly."
    assert warnings(tmp_path, rule, "The sprinkler valve is tested monthly.") == ["limit-violated"]


@pytest.mark.parametrize(("header", "operator"), [("Result", "="), ("Setting", "<=")])
def test_the_largest_that_was_measured_is_no_limit(header, operator):
    [statement] = statements(f"| Quantity | {header} |\n|---|---|\n| Largest gap | 2 mm |")
    assert statement.quantity.operator == operator


def test_a_year_is_no_value():
    assert find_quantities("2019", "en", header="Year of construction") == []


@pytest.mark.parametrize(("ends", "count"), [("+12 °C to −20 °C", 0), ("85 °C to −40 °C", 1)])
def test_a_range_of_cooling_may_fall(ends, count):
    assert len(check(f"Temperature range: {ends}")) == count


def test_a_verb_that_is_not_listed_shows_by_its_place():
    assert [each.term.label for each in statements("The jig shall deburr 2 mm.")] == ["jig"]
    assert [each.force for each in statements("The jig deburrs the edge after 3 s and stops.")] == ["fact"]


@pytest.mark.parametrize(("title", "force"), [("Sled test report", "fact"), ("Sled design", "former")])
def test_a_report_tells_its_results_in_the_past(title, force):
    assert [each.force for each in statements(f"# {title}\n\nThe mass of the sled was 940 kg.")] == [force]


@pytest.mark.parametrize(
    ("lead_in", "operator"), [("It trips when a limit is reached.", "="), ("The maximum figures follow.", "<=")]
)
def test_a_sentence_that_only_precedes_a_table_bounds_nothing(lead_in, operator):
    [statement] = statements(f"{lead_in}\n\n| Property | Value |\n|---|---|\n| Energy | 540 Wh |")
    assert statement.quantity.operator == operator


def test_the_two_sides_of_a_band_are_no_range():
    assert check("It trips below 0 °C and above 45 °C.") == []
    assert len(check("Wait for at least 5 and at most 1 seconds.")) == 1


def test_a_shade_belongs_to_its_colour(tmp_path):
    assert warnings(tmp_path, "The fascia shall be dark green.", "The fascia is bright orange.") == [
        "attribute-mismatch"
    ]


def test_a_wider_tolerance_is_marked_named_and_mended(tmp_path):
    text = "The input voltage of the hub is 5 V ±10%."
    [finding] = findings(tmp_path, "The input voltage of the hub shall be 5 V ±5%.", text)
    [edit] = finding.fixes[0].edits
    whole = f"# Plan\n\n{text}\n"
    assert whole[finding.span.start : finding.span.end] == "5 V ±10%"
    assert "be 5 V ±10%; rules.md (Rules) requires 5 V ±5%" in finding.message
    assert whole[: edit.span.start] + edit.text + whole[edit.span.end :] == whole.replace("10%", "5%")


@pytest.mark.parametrize(("height", "count"), [(8, 0), (4, 1)])
def test_an_older_thing_need_not_meet_the_rule_for_newer_ones(tmp_path, height, count):
    rule = "Bull rails shall be at least 6 inches high. "
    rule += "Bull rails installed after October 3, 1983, shall be at least 10 inches in height."
    assert len(warnings(tmp_path, rule, f"The bull rails installed here are {height} inches in height.")) == count
