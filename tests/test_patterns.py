import re

from hypothesis import given
from hypothesis import strategies as st

from coherence_ls.patterns import either

TEXT = st.text("ab.(| ", max_size=5)


@given(st.lists(TEXT, min_size=1, max_size=8), TEXT)
def test_the_longest_word_that_fits_is_matched(words, text):
    found = re.match(either(words), text)
    assert (found and found[0]) == max((word for word in words if text.startswith(word)), key=len, default=None)
