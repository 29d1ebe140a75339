import pytest

from tests.checks.test_local import check, fixed, table

SUMS = ("Site | Day | Night | Total", "North | 4 | 3 | 7", "South | 6 | 5 | 11", "East | 8 | 2 | {}")
PRODUCTS = ("Part | Quantity | Price | Total", "Bolt | 4 | £3 | £12", "Nut | 6 | £5 | £30", "Pin | 8 | £2 | £{}")


@pytest.mark.parametrize(("rows", "right", "wrong"), [(SUMS, 10, 12), (PRODUCTS, 16, 18)])
def test_the_other_rows_show_how_a_total_is_made(rows, right, wrong):
    text = table(*rows)
    [finding] = check(text.format(wrong))
    assert finding.code == "count-mismatch"
    assert fixed(text.format(wrong), finding.fixes[0]) == text.format(right)
    assert check(text.format(right)) == []


def test_one_other_row_shows_nothing():
    assert check(table(SUMS[0], *SUMS[2:]).format(12)) == []


def test_rounded_parts_need_not_add_up_exactly():
    rows = ("North | 4.2 | 3.1 | 7.3", "South | 6.4 | 5.2 | 11.6", "East | 8.4 | 2.4 | 10.9")
    assert check(table(SUMS[0], *rows)) == []


@pytest.mark.parametrize(
    "row", ["Rod | 20 | £10 | £180 | for the bulk", "Total | 10 | £8 | £42 | ", "Maximum | 6 | £5 | £36 | "]
)
def test_a_row_of_another_kind_follows_no_formula(row):
    assert check(table(f"{PRODUCTS[0]} | Notes", *(f"{each} | " for each in PRODUCTS[1:3]), row)) == []


def test_a_row_in_other_units_is_left_alone():
    rows = ("Lamp | 4 | 60 W | 240 W", "Fan | 2 | 80 W | 160 W", "Heater | 3 | 500 W | 1.5 kW")
    assert check(table("Device | Quantity | Power | Total", *rows)) == []
