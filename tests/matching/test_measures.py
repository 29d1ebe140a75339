import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from coherence_ls.matching.measures import cosine, dice, jaccard, levenshtein, needleman_wunsch, overlap

seeded = settings(derandomize=True, deadline=None, database=None)
words = st.sets(st.sampled_from("abcde"), min_size=1)
texts = st.text("abc", min_size=1, max_size=7)


def test_examples():
    a, b = {"pump", "inlet", "static", "pressure"}, {"pressure"}
    assert [measure(a, b) for measure in (cosine, jaccard, dice, overlap)] == [0.5, 0.25, 0.4, 1]
    assert levenshtein("meter", "metre") == pytest.approx(0.6)


def test_what_is_empty_resembles_nothing():
    assert {measure(set(), set()) for measure in (cosine, jaccard, dice, overlap)} == {0}
    assert levenshtein("", "") == needleman_wunsch("", "") == 0


@seeded
@given(words, words)
def test_set_measures_are_symmetric_and_ordered(a, b):
    assert 0 <= jaccard(a, b) <= dice(a, b) <= cosine(a, b) <= overlap(a, b) <= 1
    for measure in (cosine, jaccard, dice, overlap):
        assert measure(a, b) == measure(b, a)
        assert measure(a, a) == 1


def alignment_score(a, b):
    row = [-column for column in range(len(b) + 1)]
    for letter in a:
        above, row = row, [row[0] - 1]
        for column, other in enumerate(b):
            row.append(max(above[column] + (1 if letter == other else -1), above[column + 1] - 1, row[-1] - 1))
    return row[-1]


@seeded
@given(texts, texts)
def test_needleman_wunsch_agrees_with_the_textbook_algorithm(a, b):
    worst, best = -max(len(a), len(b)), (len(a) + len(b)) / 2
    assert needleman_wunsch(a, b) == pytest.approx((alignment_score(a, b) - worst) / (best - worst))
