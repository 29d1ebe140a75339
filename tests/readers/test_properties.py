"""Whatever is typed, reading succeeds, offsets are exact, and the memos change nothing."""

import random

import pytest

from coherence_ls import readers
from coherence_ls.extract.context import contexts
from coherence_ls.model.document import PLACEHOLDER
from coherence_ls.readers import memo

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
        covered = 0
        for piece in block.pieces:
            assert covered == piece.text_start < piece.text_end
            assert 0 <= piece.source_start <= piece.source_end <= len(source) - start
            covered = piece.text_end
            text = block.text[piece.text_start : piece.text_end]
            written = source[start + piece.source_start : start + piece.source_end]
            if len(text) > 1:
                assert all(a == b or a in f" {PLACEHOLDER}" for a, b in zip(text, written, strict=True))
        assert covered == len(block.text)
        assert block.title_end <= len(block.text)
        assert all(0 <= mark.start <= mark.end <= len(block.text) for mark in block.marks)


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
    versions = [random_text(generator) * 3]
    for _ in range(150):
        place = generator.randrange(len(versions[-1]) + 1)
        versions.append(versions[-1][:place] + generator.choice(FRAGMENTS) + versions[-1][place + 1 :])

    def results():
        documents = [readers.read(path, version) for version in versions]
        return [(document, contexts(document, "en")) for document in documents]

    remembered = results()
    monkeypatch.setattr(memo.Memo, "get", lambda self, key, size: self._compute(key))
    assert results() == remembered


def test_a_memo_forgets_what_is_not_used():
    computed = []
    remembered = memo.Memo(lambda key: computed.append(key) or [key])
    for key in ["kept", "lost", "kept", "a", "kept", "b", "kept", "c", "kept", "lost"]:
        remembered.get(key, memo.GENERATION // 2)
    assert computed == ["kept", "lost", "a", "b", "c", "lost"]
