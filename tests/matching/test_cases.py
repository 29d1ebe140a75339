"""A rule for one case is not held against a sentence about another, but is against one about the same."""

import pytest

from tests.matching.support import warnings

VALVE = "The inlet valve shall be closed whenever the plant is empty."
STORE = "A store room without windows shall have an extract rate of at least 15 l/s."
KITS = "Spill kits shall together absorb at least 200 L."
ERROR = "The flow error of the pump shall be at most 5 %."
DRAIN = "The pressure of the drain line shall be between 2 kPa and 5 kPa."


@pytest.mark.parametrize(
    ("rule", "sound", "wrong"),
    [
        (VALVE, "The inlet valve is open while a batch runs.", "The inlet valve is open when the plant is empty."),
        (
            STORE,
            "The store room has windows and an extract rate of 10 l/s.",
            "The store room has no windows and an extract rate of 10 l/s.",
        ),
        (
            "The cable shall be supported at intervals of up to 2 m.",
            "The cable is supported at intervals of 1.5 m.",
            "The cable is supported at intervals of 3 m.",
        ),
        (
            "The beam shall carry at least 5 kN without damage.",
            "The beam carries 6 kN before damage occurs.",
            "The beam carries 3 kN before damage occurs.",
        ),
        (KITS, "Each of the three spill kits absorbs 90 L.", "The spill kits together absorb 150 L."),
        (
            ERROR,
            "The flow error of the pump is at most 5 % in service, and at most 8 % on the bench.",
            "The flow error of the pump is at most 8 %.",
        ),
        (
            "The yard shall have an area of at least 90 m².",
            "The yard has an area of 180 m², of which 70 m² is grass.",
            "The yard has an area of 70 m².",
        ),
        (
            "Ropes shall be replaced before they are 8 years old.",
            "Ropes are replaced at an age of 6 years.",
            "Ropes are replaced at an age of 10 years.",
        ),
    ],
)
def test_only_the_same_case_is_reported(tmp_path, rule, sound, wrong):
    assert warnings(tmp_path, rule, sound) == []
    assert len(warnings(tmp_path, rule, wrong)) == 1


@pytest.mark.parametrize(("value", "code"), [("3.5 MPa", "unit-mismatch"), ("6 kPa", "limit-violated")])
def test_a_number_in_the_range_with_another_prefix_is_a_slip_of_the_unit(tmp_path, value, code):
    assert warnings(tmp_path, DRAIN, f"The pressure of the drain line is {value}.") == [code]
