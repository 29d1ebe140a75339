"""Whatever is typed, reading succeeds, offsets are exact, and the memos change nothing."""

import random

import pytest

from coherence_ls import readers
from coherence_ls.extract.context import contexts
from coherence_ls.model.document import PLACEHOLDER
from coherence_ls.readers import memo
from tests.readers.properties import assert_memos_change_nothing, assert_pieces_cover, edited

FRAGMENTS = [
    *["\n", "\n", "\n\n", "\n\n", "\r\n", "\r", " ", " ", "   ", "    ", "\t", "\f", "\u2028", "\xa0", "\ufeff", "\0"],
    *["Hose", "bore is", "12 mm", "é", "😀", "𝛼", "²", ".", ":", "—", "-", "Note:", "EXCEPTIONS:", "Contents"],
    *["# ", "- ", "1. ", "> ", "(a) ", "(i) ", "(1)", "A. ", "4.2 ", "Table 3. ", "o  ", "[Page 3]", " .... 4"],
    *["**", "*", "`", "```", "~~", "$", "$$", "\\", "[", "]", "](a.md)", "[r]", "\n[r]: b\n", "[^1]", "![", "&amp;"],
    *["|", "| a | b |\n", "|-|-|\n", "+---+---+\n", "---\n", "===\n", "a   b   3\n", "k: v\n", "{#id}"],
    *["<table>", "</table>", "<tr>", "<td>", "<th rowspan=2>", "<sup>", "m<sup>2</sup>", "</sup>", "<b>", "<br>"],
    *["<li>", "<ol>", "<pre>", "</pre>", "<a id='x'>", "<!--", "-->", "{{", "}}", "{% a %}", "{% enda %}"],
    *["!!! note\n", ":::tip\n", ":::\n", "> [!NOTE]\n"],
]


def random_text(generator):
    return "".join(generator.choices(FRAGMENTS, k=generator.randrange(60)))


def assert_exact(document, source):
    assert len(document.starts) == len(document.blocks)
    assert document.starts == sorted(document.starts)
    for block, start in zip(document.blocks, document.starts, strict=True):
        assert_pieces_cover(block, start, source)
        for piece in block.pieces:
            text = block.text[piece.text_start : piece.text_end]
            written = source[start + piece.source_start : start + piece.source_end]
            if len(text) > 1:
                assert all(a == b or a in f" {PLACEHOLDER}" for a, b in zip(text, written, strict=True))
        assert block.title_end <= len(block.text)


@pytest.mark.parametrize("path", ["/doc.md", "/doc.txt"])
def test_any_text_is_read_with_exact_offsets(path):
    generator = random.Random(1)
    for _ in range(1500):
        source = random_text(generator)
        document = readers.read(path, source)
        assert_exact(document, source)
        assert len(contexts(document, "en")) == len(document.blocks)


@pytest.mark.parametrize("path", ["/doc.md", "/doc.txt"])
def test_memos_do_not_change_the_result(path, monkeypatch):
    generator = random.Random(2)
    versions = edited(generator, random_text(generator) * 3, lambda: generator.choice(FRAGMENTS), 150)
    assert_memos_change_nothing(path, versions, monkeypatch)


def test_a_memo_forgets_what_is_not_used():
    computed = []
    remembered = memo.Memo(lambda key: computed.append(key) or [key])
    for key in ["kept", "lost", "kept", "a", "kept", "b", "kept", "c", "kept", "lost"]:
        remembered.get(key, memo.GENERATION // 2)
    assert computed == ["kept", "lost", "a", "b", "c", "lost"]
