import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from coherence_ls.knowledge import RULES
from coherence_ls.search.engines import infer
from tools.build_retrieval import build


@pytest.mark.parametrize(
    ("weights", "certainty"),
    [
        ([0, 0, 0], 0),
        ([0.5], 0.333),
        ([0.5, 0, 0.5], 0.667),
        ([0.5, 0.5, 0.5], 1),
        ([0, 1, 0], 1),
        ([0.5, 0.5, 0, 0], 0.333),
        ([0.5, 0.5, 0.5, 0, 0], 0.667),
        ([0, 0, *[0.5] * 5], 1),
    ],
)
def test_the_rules(weights, certainty):
    assert infer(weights) == certainty


@settings(derandomize=True)
@given(st.lists(st.floats(0, 1), min_size=1, max_size=7), st.floats(0, 1))
def test_a_heavier_word_never_lowers_the_certainty(weights, other):
    assert infer([max(weights[0], other), *weights[1:]]) >= infer(weights)


def test_the_tables_are_those_that_the_tool_builds():
    assert (RULES / "retrieval.json").read_text(encoding="utf-8") == build()
