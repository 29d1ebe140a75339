from itertools import pairwise

import pytest

from coherence_ls.checks.severity import Losses, severity_of
from coherence_ls.extract.facts import extract
from coherence_ls.matching.uncertainty import certainty
from coherence_ls.matching.values import compare
from coherence_ls.model.finding import Kind
from coherence_ls.readers import read
from tests.cli.running import report, run

LOUDNESS = [None, "hint", "warning", "error"]


def breach(stated, required="at least 1000 mm"):
    one, other = (
        extract(read("a.md", f"The width of the gate {words}."), "en").statements[0][0]
        for words in (f"is {stated}", f"shall be {required}")
    )
    comparison = compare(one, other, binding=True, language="en")
    assert comparison.conflicts
    return certainty(one, other, comparison)


@pytest.mark.parametrize("stated", ["999 mm", "0.9 m", "at least 990 mm"])
def test_an_exact_breach_is_certain_however_small(stated):
    assert breach(stated) == 1


@pytest.mark.parametrize(
    "farther_and_farther",
    [
        ("about 840 mm", "about 800 mm", "about 500 mm"),
        ("1009 mm ± 10 mm", "1005 mm ± 10 mm", "990 mm ± 10 mm"),
    ],
)
def test_an_inexact_breach_grows_certain_with_its_size(farther_and_farther):
    found = [breach(stated) for stated in farther_and_farther]
    assert all(one <= other for one, other in pairwise(found))
    assert found[0] < 0.999 < found[-1]


def test_a_whole_number_in_another_system_may_be_rounded():
    assert breach("3 ft", "at least 950 mm") < breach("3 ft", "at least 970 mm") < breach("3.00 ft", "at least 950 mm")


def test_the_presets_are_in_order_and_each_has_a_band_of_silence():
    presets = [Losses({"all": name}) for name in ("quiet", "balanced", "thorough")]
    rows = [[LOUDNESS.index(each.severity(p / 100, Kind.NUMERICAL)) for p in range(100)] for each in presets]
    assert all(row == sorted(row) and set(row) == {0, 1, 2, 3} for row in rows)
    assert all(list(column) == sorted(column) for column in zip(*rows, strict=True))
    assert rows[1] == [LOUDNESS.index(severity_of(p / 100)) for p in range(100)]


def test_losses_apply_to_their_own_kind(root, write):
    costly = "{ warning = { if_real = 0.1, if_false = 900 }, error = { if_real = 0, if_false = 900 } }"
    write({"lid.md": "The lid is 50 mm (3 in) deep.\n", "coherence.toml": f"[losses]\nattribute = {costly}\n"})
    assert len(report()["findings"]) == 2
    write({"coherence.toml": f'[losses]\nall = "thorough"\nnumerical = {costly}\n'})
    assert report()["findings"] == []


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ('all = "quite"', 'did you mean "quiet"?'),
        ('numeric = "quiet"', 'did you mean "numerical"?'),
        ("all = { hint = { if_real = -1, if_false = 0 } }", "if_real"),
    ],
)
def test_wrong_losses_are_refused(root, write, line, words):
    write({"coherence.toml": f"[losses]\n{line}\n"})
    result = run("check")
    assert (result.exit_code, words in result.stderr) == (2, True)
