import pytest

from coherence_ls.extract.sentences import last_sentence, sentences


@pytest.mark.parametrize(
    "expected",
    [
        [],
        ["The slab is 8 in. thick.", "It cures for 7 days."],
        ["The gap is 34 max. (see Fig. 2).", "Use No. 4 bars, e.g. Grade 60."],
        ["The gap is 2 in.", "The lid is flat."],
        ["Lay 3 in. PVC pipe at approx. 2 m."],
        ["It runs on 5 V.", "3 fans cool it."],
        ["It is 5.", "Is it?", "It says “stop.”", "See 4.2.1."],
        ["It is slow.\ufffc", "max_size is 4."],
        ["1. Open the tap."],
    ],
)
def test_sentences(expected):
    text = " ".join(expected)
    assert [text[start:end] for start, end in sentences(text, "en")] == expected
    assert last_sentence(text, "en") == "".join(expected[-1:])
