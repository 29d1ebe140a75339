"""Ordinary wordings that look like one of the special forms, and are not."""

import pytest

from tests.extract.test_statements import extract, read, statements
from tests.matching.support import findings, warnings


@pytest.mark.parametrize(
    ("rule", "sentence"),
    [
        ("The insertion loss shall be measured at 25 °C.", "The insertion loss is measured at 77 °F."),
        ("The differential oil temperature shall not exceed 120 °C.", "The differential oil temperature is 230 °F."),
        ("The sensor accuracy shall be specified at 20 to 30 °C.", "The sensor accuracy is specified at 77 °F."),
        ("The detector temperature shall be above 100 K.", "The detector temperature is -40 °C."),
        (
            "The screws shall not protrude and shall be placed such that the screw spacing is less than 200 mm.",
            "The screw spacing is 150 mm.",
        ),
        (
            "The minimum sizes are set out in this schedule.\n\n| Item | Size |\n|---|---|\n| Door width | 800 mm |",
            "The door width is 900 mm.",
        ),
        (
            "| Parameter | Expected result |\n|---|---|\n| Maximum response time | 200 ms |",
            "The response time is 150 ms.",
        ),
        ("The cubes shall be tested at 7 or 28 days.", "The cubes are tested at 7,28 days."),
        ("Ladders up to 3 m long shall be used only on level ground.", "The ladder is 5 m long."),
        (
            "No smoking is allowed, and extinguishers shall be placed or hung less than 1.5 m above the floor.",
            "The extinguishers are hung 1.2 m above the floor.",
        ),
        ("The pressure of potable water shall not exceed 3 bar.", "The pressure of non-potable water is 5 bar."),
        ("Ventilated rooms shall be at most 30 m² in area.", "Unventilated rooms are 35 m² in area."),
        ("The width of a two-way aisle shall be at least 6 m.", "The width of a one-way aisle is 4 m."),
        ("The peak headway shall not exceed 10 minutes.", "The off-peak headway is 15 minutes."),
        ("The match rate shall be 90% or better.", "The match rate is 95%."),
        ("The contact resistance shall be 50 mΩ or better.", "The contact resistance is 20 mΩ."),
        ("The thermostat differential shall be at least 2 °C.", "The thermostat differential is 5 °F."),
        ("Sprinklers are required in buildings over 30 m high.", "The building is 20 m high, and has sprinklers."),
        ("The guard need not exceed 1100 mm in height.", "The guard is 1200 mm in height."),
        ("The cabinet shall be made of fibreboard.", "The cabinet is made of MDF."),
        ("The pump flow shall be at least 40 L/s.", "## Results\n\nBefore the repair, the pump flow was 30 L/s."),
    ],
)
def test_no_alarm(tmp_path, rule, sentence):
    assert warnings(tmp_path, rule, sentence) == []


@pytest.mark.parametrize(
    ("text", "operators"),
    [
        ("When the door is not closed, smoke or heat above 60 °C triggers the alarm.", [">"]),
        ("At no load supply current less than 5 mA flows.", ["<"]),
        ("The larger of the pumps delivers 50 L/s.", ["="]),
        ("Use a 10 mm bolt or a 12 mm screw, whichever is more convenient.", ["=", "="]),
        ("The slab shall be 200 mm thick and laps shall be 300 mm or the span, whichever is greater.", ["=", ">="]),
        ("In offices the height may be reduced to 2.5 m.", [">="]),
        ("Limit the number of steps in a flight to 16.", ["<="]),
        ("The U-value should be no worse than 0.18 W/m2K.", ["<="]),
        ("The boiler shall have an efficiency of 90% or better.", [">="]),
        ("The door shall have a sound reduction of 37 dB or better.", [">="]),
        ("A bollard shall not reduce the width to less than 750 mm or be longer than 2 m.", [">=", "<="]),
        ("Where exposed, no pipe, duct or cable shall be longer than 5 m.", ["<="]),
        ("Joints shall be spaced no more often than every 3 m.", [">="]),
        ("The panel shall be at least 1 m in width and not more than 3 m in length.", [">=", "<="]),
        ("Warm-up and purge take 1 hour and 30 minutes respectively.", ["=", "="]),
        ("The gap of 3 mm shall be kept to a minimum.", ["="]),
        ("If we do not hear within 7 days, the order lapses.", ["<="]),
        ("Pipe hangers shall be placed within every 3 m.", ["<="]),
        ("The oven reaches maximum temperature 20 minutes after the start.", ["="]),
        ("One end of the pipe shall be fitted with a cap.", []),
        ("See clause 4 and at least 5 m of cable.", [">="]),
        ("- Operating hours per year: 2000", ["="]),
        ("| Signal | Pins |\n|---|---|\n| Supply | 1,3 |", []),
    ],
)
def test_operators(text, operators):
    assert [each.quantity.operator for each in statements(text) if each.quantity] == operators


def test_readings_of_two_days_may_differ_but_not_break_a_limit(tmp_path):
    report = "## Results\n\n### Monday\n\nThe water temperature was 18 °C.\n\n### Tuesday\n\n"
    report += "The water temperature was 21 °C."
    assert warnings(tmp_path, "Nothing.", report) == []
    assert warnings(tmp_path, "The water temperature shall not exceed 20 °C.", report) == ["limit-violated"]


def test_an_overview_is_no_case_of_its_own(tmp_path):
    section = "## {}\n\nThe pump flow is {} L/s.\n\nThe tank volume is {} L.\n\n"
    text = section.format("Overview", 50, 200) + section.format("Plant", 40, 300)
    assert set(warnings(tmp_path, "Nothing.", text)) == {"value-mismatch"}


@pytest.mark.parametrize(
    ("required", "stated", "title"),
    [
        ("24 V ± 5%", "24 ± 3 V", "Change to ±1.2 V"),
        ("24 V ± 0.1", "24 ± 0.5 V", "Change to ±0.1 V"),
        ("24000 mV ± 240", "24 V ± 10%", "Change to ±1%"),
    ],
)
def test_a_mended_tolerance_keeps_its_notation(tmp_path, required, stated, title):
    [finding] = findings(tmp_path, f"The supply voltage shall be {required}.", f"The supply voltage is {stated}.")
    assert finding.fixes[0].title == title


def test_a_converted_temperature_has_no_noise(tmp_path):
    [finding] = findings(tmp_path, "The oil temperature shall not exceed 120 °C.", "The oil temperature is 260 °F.")
    assert finding.fixes[0].title == "Change to 248 °F"


def test_a_spanish_attribute_may_end_its_text():
    [[statement]] = extract(read("a.md", "- Color de la tapa: rojo"), "es").statements
    assert statement.force == "fact"
