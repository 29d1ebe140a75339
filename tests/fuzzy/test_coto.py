import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from coherence_ls.fuzzy.coto import combine
from coherence_ls.knowledge import RULES
from tools.build_coto import build

seeded = settings(derandomize=True, deadline=None, database=None)
PLATEAUS = [st.floats(0, 0.2), st.floats(0.4, 0.6), st.floats(0.8, 1)]


def test_the_shipped_table_is_current():
    assert (RULES / "coto.json").read_text(encoding="utf-8") == build()


def test_a_consensus_ignores_the_dissenter():
    assert combine([0.9, 0.85, 0.0]) == 1
    assert combine([0.1, 0.0, 1.0]) == 0
    assert combine([0.5, 0.5, 1.0]) == 0.5


def test_a_tie_is_a_trade_off():
    assert 0 < combine([0, 0.5]) < combine([0, 1]) == 0.5 < combine([0.5, 1]) < 1


@pytest.mark.parametrize("count", range(1, 8))
def test_the_boundary_condition_always_holds(count):
    assert (combine([0] * count), combine([1] * count)) == (0, 1)


def test_no_votes_mean_no_similarity():
    assert combine([]) == 0


@seeded
@given(st.data(), st.sampled_from([st.floats(0, 0.6), st.floats(0.4, 1)]))
def test_monotone_while_only_two_neighbouring_labels_get_votes(data, scores):
    pairs = data.draw(st.lists(st.tuples(scores, scores), min_size=1, max_size=7))
    assert combine([min(pair) for pair in pairs]) <= combine([max(pair) for pair in pairs])


def test_not_monotone_when_a_rise_splits_the_majority():
    assert combine([0, 0, 0.5, 0.5, 0.5]) > combine([0, 0, 0.5, 0.5, 1])


@seeded
@given(st.lists(st.one_of([st.tuples(plateau, plateau) for plateau in PLATEAUS]), min_size=1, max_size=7))
def test_constant_and_so_continuous_while_each_score_keeps_its_label(pairs):
    before, after = zip(*pairs, strict=True)
    assert combine(before) == combine(after)


def test_not_continuous_where_the_winner_changes():
    assert combine([0.71]) - combine([0.69]) == 0.5
