import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from coherence_ls.extract.quantities import describe, find_quantities, rewrite, same_amount


def amount(text):
    return find_quantities(text, "en")[0].amounts[0]


@pytest.mark.parametrize(
    ("text", "target", "rounding", "expected"),
    [
        ("0.8 m", "900 mm", "up", "0.9 m"),
        ("0.8 m", "36 in", "up", "0.92 m"),
        ("0.8 m", "36 in", "down", "0.91 m"),
        ("4'-6\"", "60 in", "up", "5'-0\""),
        ("Four months", "3 months", "down", "Three months"),
        ("3 1/2 inches", "4.25 in", "up", "4 1/4 inches"),
        ("1:10", "1:12", "down", "1:12"),
        ("1 in 10", "5%", "down", "1 in 20"),
        ("1,200 mm", "1.5 m", "up", "1,500 mm"),
        ("2,5 m", "3.25 m", "up", "3,25 m"),
        ("0,750 m", "1.25 m", "up", "1.250 m"),
        ("1 foot", "24 in", "up", "2 feet"),
        ("ten (10) days", "24 h", "up", "one (1) day"),
        ("12-byte", "64 bits", "up", "8-byte"),
        ("half an hour", "120 min", "up", "two hours"),
        ("once a minute", "30 s", "down", "every 30 seconds"),
        ("0x1f", "42", "nearest", "0x2a"),
        ("−40 °C", "-4 °F", "up", "−20 °C"),
        ("$5", "7 USD", "up", "$7"),
    ],
)
def test_a_rewrite_keeps_the_unit_and_notation(text, target, rounding, expected):
    assert rewrite(text, amount(text), amount(target).base, "en", rounding) == expected


@settings(derandomize=True, deadline=None)
@given(st.sampled_from(["0.8 m", "34 in", "3 1/2 in", "4'-6\"", "1:10", "two feet", "5 °F"]), st.floats(0.02, 900))
def test_a_rewrite_rounds_the_given_way(text, base):
    up, down = (amount(rewrite(text, amount(text), base, "en", way)).base for way in ("up", "down"))
    assert down <= base * (1 + 1e-9)
    assert up >= base * (1 - 1e-9)


def test_describes_a_value_for_a_message():
    assert describe(0.9144, "mm", "en") == "914 mm"
    assert describe(1 / 12, "ratio", "en") == "1:12"
    assert describe(172800, "d", "en") == "2 days"


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("4 in", "100 mm", True),
        ("36 in", "915 mm", True),
        ("1/4 in", "6 mm", True),
        ("5 pounds", "22.2 N", True),
        ("1 kB", "1024 bytes", True),
        ("1 kB", "1000 bytes", True),
        ("40 °F", "4 °C", True),
        ("1:48", "2%", True),
        ("30 days", "1 month", True),
        ("36 in", "37 in", False),
        ("37 in", "915 mm", False),
        ("3 V", "3.3 V", False),
        ("1 s", "1400 ms", False),
        ("1 KiB", "1000 bytes", False),
        ("5683", "5684", False),
        ("4 °C", "5 °C", False),
        ("5 m", "5 kg", False),
    ],
)
def test_equality_allows_for_rounding(one, other, same):
    assert same_amount(amount(one), amount(other)) is same
    assert same_amount(amount(other), amount(one)) is same
