"""Two values in one section: a contradiction, or cases that the passage goes through."""

import pytest

from tests.matching.test_parallels import warnings


def section(*paragraphs):
    return "# Kiln\n\n## Use\n\n" + "\n\nKeep the door shut.\n\n".join(paragraphs) + "\n"


@pytest.mark.parametrize(
    ("sentence", "values", "code"),
    [
        ("The soak time is {} minutes.", (30, 45), "value-mismatch"),
        ("The shelf gap is 40 {}.", ("mm", "cm"), "unit-mismatch"),
        ("The print run is {} copies.", (500, 5000), "value-mismatch"),
        ("The door colour is {}.", ("blue", "green"), "attribute-mismatch"),
    ],
)
def test_one_name_with_two_values_is_a_fault(tmp_path, sentence, values, code):
    assert warnings(tmp_path, section(*map(sentence.format, values))) == [code]


@pytest.mark.parametrize(
    "paragraphs",
    [
        ("The vent fan is enabled.", "The vent fan is disabled."),
        ("The status code is 0x20.", "The status code is 0x22."),
        ("The call takes 2 arguments.", "The call takes 3 arguments."),
        ("The 400 mm shelves go in first.", "The 450 mm shelves go in first."),
        ("The ramp takes 30 minutes and uses 4 kWh.", "The ramp takes 45 minutes and uses 6 kWh."),
        ("Tighten the bolts to 40 Nm.", "Tighten the bolts to 80 Nm."),
        ("The case temperature is 70 °C.", "The case temperature is now 55 °C."),
        ("The status lamp is green.", "The status lamp is red."),
        ("Kestrel:\n\n- The mast height is 12 m.", "Osprey:\n\n- The mast height is 14 m."),
        ("The soak time is 30 minutes.", "The soak time for glazed ware is 45 minutes."),
    ],
)
def test_cases_are_no_fault(tmp_path, paragraphs):
    assert warnings(tmp_path, section(*paragraphs)) == []
