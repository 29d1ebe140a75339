"""A standard that gives a figure without "at least" or "at most" still means one of them."""

import pytest

from tests.matching.support import warnings


@pytest.mark.parametrize(
    ("rule", "sentence", "sound", "wrong"),
    [
        (
            "The illuminance of the loading bay shall be 300 lx.",
            "The illuminance of the loading bay is {} lx.",
            450,
            200,
        ),
        ("The floor screed shall be cured for 7 days.", "The floor screed is cured for {} days.", 10, 4),
        ("Blood samples may be stored for 48 hours.", "Blood samples are stored for {} hours.", 24, 72),
        ("The permitted load of the goods hoist shall be 500 kg.", "The load of the goods hoist is {} kg.", 400, 650),
    ],
)
def test_only_the_wrong_side_is_reported(tmp_path, rule, sentence, sound, wrong):
    assert warnings(tmp_path, rule, sentence.format(sound)) == []
    assert warnings(tmp_path, rule, sentence.format(wrong)) == ["limit-violated"]


@pytest.mark.parametrize("volts", [12, 48])
def test_a_figure_with_no_natural_side_is_exact(tmp_path, volts):
    rule = "The supply voltage of the door controller shall be 24 V."
    assert warnings(tmp_path, rule, f"The supply voltage of the door controller is {volts} V.") == ["value-mismatch"]


@pytest.mark.parametrize(("value", "code"), [("3 MPa", "unit-mismatch"), ("6 kPa", "limit-violated")])
def test_a_number_that_suits_the_limit_has_the_wrong_unit(tmp_path, value, code):
    rule = "The pressure of the gas line shall be at most 4 kPa."
    assert warnings(tmp_path, rule, f"The pressure of the gas line is {value}.") == [code]


def test_a_rule_for_other_things_does_not_excuse_a_named_one(tmp_path):
    rule = "## 2 Tanks\n\nAcid tanks shall hold at most 200 L.\n\nOther tanks shall hold at most 900 L."
    assert warnings(tmp_path, rule, "The acid tank holds 300 L.") == ["limit-violated"]
    assert warnings(tmp_path, rule, "The acid tank holds 150 L.") == []


@pytest.mark.parametrize(("case", "codes"), [("", []), (" to the river", ["limit-violated"])])
def test_a_column_binds_only_what_is_said_to_fall_under_it(tmp_path, case, codes):
    rule = "| Effluent | To sewer | To river |\n|---|---|---|\n| Suspended solids, maximum | 90 mg/L | 35 mg/L |"
    assert warnings(tmp_path, rule, f"The suspended solids in the effluent{case} are 45 mg/L.") == codes
