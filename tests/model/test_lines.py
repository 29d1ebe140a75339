from hypothesis import given
from hypothesis import strategies as st

from coherence_ls.model.lines import LineIndex


def test_lines_end_at_lf_crlf_and_cr_only():
    index = LineIndex("a\nb\r\nc\rd\fe\u2028f\x85g\vh\n")
    assert [index.line(number) for number in range(len(index))] == ["a", "b", "c", "d\fe\u2028f\x85g\vh", ""]


def test_columns_count_code_points():
    assert LineIndex("x\r\n🐝é!").position(5) == (1, 2)


def test_positions_out_of_range_are_clamped():
    index = LineIndex("ab\r\ncd")
    assert (index.offset(0, 9), index.offset(7, 0), index.position(99)) == (2, 6, (1, 2))


@given(st.text("a🐝\r\n\f", max_size=30))
def test_every_offset_comes_back(text):
    index = LineIndex(text)
    for offset in range(len(text) + 1):
        inside_crlf = text[:offset].endswith("\r") and text[offset:].startswith("\n")
        assert index.offset(*index.position(offset)) == offset - inside_crlf
