import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from coherence_ls import knowledge
from coherence_ls.extract.quantities import find_quantities, operator_in_header, unit_in_header
from coherence_ls.extract.quantities.units import unit_named
from coherence_ls.model.values import Operator
from tools import build_units


def read(text, header=""):
    return "; ".join(
        f"{quantity.operator} " + ", ".join(f"{each.number:g} {each.unit}".strip() for each in quantity.amounts)
        for quantity in find_quantities(text, "en", header=header)
    )


def only(text):
    (quantity,) = find_quantities(text, "en")
    return quantity


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The gate shall not be less than 36 inches wide.", ">= 36 in"),
        ("The horn gives 90 dB at the minimum distance.", "= 90 dB"),
        ("No mast may be more than 3 m tall.", "<= 3 m"),
        ("In no case shall the supply exceed 50 V.", "<= 50 V"),
        ("It shall not, at any time, exceed 8 °C.", "<= 8 °C"),
        ("Tanks that are not covered shall be more than 3 m apart.", "> 3 m"),
        ("A lid is not required on a pit less than 6 in. deep.", "< 6 in"),
        ("Chutes steeper than 1:4 are not permitted.", "<= 0.25 ratio"),
        ("Keep it no closer to the wall than 50 mm.", ">= 50 mm"),
        ("It is equal to or less than 9 kg.", "<= 9 kg"),
        ("It is 2 m long or more.", ">= 2 m"),
        ("The maximum load on a 3 m beam is 5 kN.", "= 3 m; <= 5 kN"),
        ("At maximum load the current is 3 A.", "= 3 A"),
        ("MAX_HOPS is 4.", "= 4"),
        ("It cools for a quarter of an hour.", "= 0.25 h"),
        ("Light the oven an hour beforehand.", "= 1 h"),
        ("The scale reads to ±2 g.", "<= 2 g"),
        ("It tilts by at least ±5°.", ">= 5 °"),
        ("The input is 48 V DC maximum.", "<= 48 V"),
        ("Run it at 80% of maximum speed.", "= 80 %"),
        ("The gap isn’t more than 3 mm.", "<= 3 mm"),
        ("Discard any blade that is thinner than 2 mm.", ">= 2 mm"),
        ("The wait was cut from 9 to 4 days.", "= 9 d; = 4 d"),
        ("The wait can be changed from 4 to 9 days.", "range 4 d, 9 d"),
        ("Fit a 2.2K resistor to 3V3.", "= 2.2 kΩ"),
        ("It holds 8 kbyte.", "= 8 kB"),
        ("Poll the ready flag (bit 3).", "= 3"),
        ("The minimum load on a hook, 5 kN, applies here too.", ">= 5 kN"),
        ("Staff shall annually inspect the roof.", "= 1 yr"),
        ("Park in bays 3 to 9.", ""),
        ("See Section 08 71 13 for a three-way latch.", ""),
        ("It is at least 600 mm high and 500 mm wide.", ">= 600 mm; >= 500 mm"),
        ("Hang it 1 m above a 2 m wall.", "= 1 m; = 2 m"),
        ("Delays run from 3 s upward.", ">= 3 s"),
        ("It is 20 inches minimum and 28 inches maximum.", "range 20 in, 28 in"),
        ("It shall not be more than 9 m or less than 2 m.", "range 2 m, 9 m"),
        ("It is 2 m maximum or 9 m minimum.", "<= 2 m; >= 9 m"),
        ("It works from -40 to +85 °C.", "range -40 °C, 85 °C"),
        ("1.8V-3.6V", "range 1.8 V, 3.6 V"),
        ("500 to 2 kHz", "range 500 Hz, 2 kHz"),
        ("Use 10, 16 or 20 A.", "one of 10 A, 16 A, 20 A"),
        ("Back up at least every 24 hours.", "<= 24 h"),
        ("Poll not more than once per second.", ">= 1 s"),
        ("Inspect it twice a year.", "= 0.5 yr"),
        ("Wait half an hour.", "= 0.5 h"),
        ("It takes an hour and a half.", "= 1.5 h"),
        ("two hundred and ten litres", "= 210 L"),
        ('a 1-1/2" pipe, a ¾-inch bolt and a 4\'-6" post', "= 1.5 in; = 0.75 in; = 4.5 ft"),
        ("a fall of 1 in 80", "= 0.0125 ratio"),
        ("a 12-byte tag", "= 12 B"),
        ("It listens on port 8080 and sends 0x1F.", "= 8080; = 31"),
        ("The limit is 1999.", "<= 1999"),
        ("There are 3 in the box.", "= 3"),
        ("2 x 16 A", "= 2; = 16 A"),
        ("4/0 AWG", "= -3 AWG"),
        ("$5M", "= 5e+06 USD"),
        ("at least one exit", ">= 1"),
        ("Fit one alarm per floor.", "= 1"),
    ],
)
def test_reads_the_operator_value_and_unit(text, expected):
    assert read(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "See Sections 4.2 and 4.3, Table 3 and page 12.",
        "It follows RFC 7252 and SP 800-63B [12].",
        "The LN-10 in Room 112 has IPv6, IP55 and Type 304 steel.",
        "Version 2.1 came on 12 March 2020, at 10:30.",
        "It was built in 2019, as shown in 405.5.",
        "Hatches shall comply with 712 and 713.",
        "One of them is on one side of the upper half.",
        "Fit these: 1) a valve; 2) a filter.",
        "A second pump takes the daily load.",
    ],
)
def test_leaves_out_numbers_that_are_no_quantities(text):
    assert read(text) == ""


@pytest.mark.parametrize(
    ("text", "dimension", "base"),
    [
        ("212 °F", "temperature", 373.15),
        ("8.5%", "ratio", 0.085),
        ("5 mg/kg", "ratio", 5e-6),
        ("2 g per 100 g", "ratio", 0.02),
        ("3.6 m3/h", "flow", 0.001),
        ("9 m s−1", "speed", 9),
        ("2 kilowatt-hours", "energy", 7.2e6),
        ("10 square feet", "area", 0.9290304),
        ("2 N/mm²", "pressure", 2e6),
        ("25 Nm", "torque", 25),
        ("8 Mbps", "data rate", 8e6),
        ("1 MB/s", "data rate", 8e6),
        ("120 requests a minute", "frequency", 2),
        ("5 μF", "capacitance", 5e-6),
    ],
)
def test_converts_to_the_base_unit(text, dimension, base):
    (amount,) = only(text).amounts
    assert (amount.dimension, amount.base) == (dimension, pytest.approx(base))
    assert unit_named(amount.unit, "en").dimension == dimension


def test_keeps_what_goes_with_a_value():
    assert only("5 V ±5%").tolerance == pytest.approx(0.25)
    assert only("The rail is 2 m high, plus or minus 0.1 m").tolerance == pytest.approx(0.1)
    assert [each.number for each in only("20 to 28 in (510 to 710 mm)").restated] == [510, 710]
    assert only("two or more spare pumps").counted == "spare pumps"
    assert only("every 3 months").comparative == "every"
    assert [each.factor for each in find_quantities("30 by 48 inches", "en")] == [1, 2]


def test_offsets_count_in_the_whole_text():
    text = "It is 5 m long. It is at least 2 m (6.6 ft) wide."
    (quantity,) = find_quantities(text, "en", 16)
    assert text[quantity.start : quantity.end] == "2 m"
    assert text[quantity.phrase_start : quantity.phrase_end] == "at least 2 m (6.6 ft)"


@pytest.mark.parametrize(
    ("header", "unit", "operator"),
    [
        ("Depth (ft)", "ft", None),
        ("Max. load, kg", "kg", Operator.AT_MOST),
        ("Light in Foot-Candles", "fc", None),
        ("Feet", "ft", None),
        ("Min", "", Operator.AT_LEAST),
        ("Time (min)", "min", None),
        ("Flow, L/min", "L/min", None),
        ("min_delay_ms", "ms", Operator.AT_LEAST),
        ("Current at 25 °C", "", None),
        ("Plan A", "", None),
    ],
)
def test_reads_a_header(header, unit, operator):
    assert (unit_in_header(header, "en"), operator_in_header(header, "en")) == (unit, operator)


def test_a_header_governs_only_bare_numbers():
    assert read("2010", "Max. load, kg") == "<= 2010 kg"
    assert read("3 t", "Load, kg") == "= 3 t"
    assert read("2010", "Year") == ""


def test_the_marks_of_a_number_are_data(monkeypatch):
    table, lines = knowledge.table, knowledge.lines
    swapped = {"decimal_mark": ",", "thousands_mark": "."}

    def table_with_commas(name):
        return table(name.replace("xx/", "en/")) | (swapped if name == "xx/numbers.toml" else {})

    monkeypatch.setattr(knowledge, "table", table_with_commas)
    monkeypatch.setattr(knowledge, "lines", lambda name: lines(name.replace("xx/", "en/")))
    assert [each.amounts[0].number for each in find_quantities("4.500 A; 0,5 m", "xx")] == [4500, 0.5]


PIECES = ["1", "0", "12", "3/4", "½", "1:", ".", ",", " ", "-", "(", ")", "in", "m", "'", "±", "e9", "$", "/", "x", "İ"]
PIECES += [" to ", " or ", "one", " half ", "not ", " less than ", " min", " per ", "every ", "a day", " hundred", "²"]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_any_text_gives_spans_inside_it(text):
    for quantity in find_quantities(text, "en"):
        assert 0 <= quantity.phrase_start <= quantity.start < quantity.end <= quantity.phrase_end <= len(text)


def test_the_generated_units_are_up_to_date():
    assert build_units.build().encode() == (knowledge.RULES / "units.json").read_bytes()


def test_within_bounds_only_at_the_end_of_a_header():
    assert read("3 days", "Reply within") == "<= 3 d"
    assert read("3 m", "Distance within zone") == "= 3 m"


def test_a_serial_number_is_no_value():
    assert read("5120", "Order number") == ""
    assert read("5120", "Port number") == "= 5120"
