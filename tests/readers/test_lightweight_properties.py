"""Whatever is typed in reStructuredText or AsciiDoc, reading succeeds, offsets are exact and memos change nothing."""

import random

import pytest

from coherence_ls import readers
from coherence_ls.extract.context import contexts
from coherence_ls.model.document import MarkKind
from coherence_ls.readers import memo

COMMON = [
    *["\n"] * 8,
    *["\n\n", "\n\n", "\n   ", "\r\n", "\r", " ", " ", "   ", "\t", "\f", "\u2028", "\xa0", "\ufeff", "\0", "\x01"],
    *["Hose", "QQ7", "QQ7", "12 mm", "é", "😀", "素", ".", ":", "::", "-", "*", "**", "`", "``", "_", "\\", "|", "+"],
    *["[", "]", "<", ">", '"', ",", "- ", "* ", "1. ", "(a) ", "4.2 ", "Table 3. ", "\n====\n", "\n----\n"],
]
FRAGMENTS = {
    "/doc.rst": [
        *COMMON,
        *["\n.. ", "#. ", "\n.. _a:", "\n.. note::", "\n.. figure:: f", "\n.. csv-table::", "\n.. list-table::"],
        *[
            "\n   * - ",
            "\n     - ",
            "\n   :header: ",
            "\n   :name: ",
            "\n.. |v| replace:: ",
            "|v|",
            "\n.. [C] ",
            "[C]_",
        ],
        *[":ref:`", ":sup:`2`", ":rfc:`1`", "`_", "\n:k: ", "\n+---+---+", "\n+===+===+", "\n|QQ7| b |", "\n===  ==="],
        *["\n.. |u| unicode:: ", "|u|", "\n.. toctree::", "\n.. sectnum::", "\n.. include:: ", "\n.. deprecated:: "],
    ],
    "/doc.adoc": [
        *COMMON,
        *["\n== ", "\n= ", "\n:v: ", "\n:v!:", "{v}", "{deg}", "\nifdef::v[]", "\nifndef::v[", "\nendif::[]", "\n. "],
        *[
            "\n|===\n",
            "\n,===\n",
            " 2+|",
            " .2+|",
            " a|",
            " 2*|",
            "\n[cols=2]\n",
            "\n[[a]]",
            "[[[b,c]]]",
            "<<b>>",
            "<<",
        ],
        *["xref:", "link:", "\n// ", "\n////\n", "\n--\n", "\n+\n", ":: ", "\nNOTE: ", "\n.T", "^2^", "#", "&amp;"],
        *["\n:sectnums:\n", "\n[appendix]", "\ninclude::a.adoc[]", "\nimage::a[]", "\nifeval::[{v} > 1]"],
    ],
}


def random_text(generator, path):
    return "".join(generator.choices(FRAGMENTS[path], k=generator.randrange(60)))


def assert_exact(block, start, source):
    covered = 0
    for piece in block.pieces:
        assert covered == piece.text_start < piece.text_end
        assert 0 <= piece.source_start <= piece.source_end <= len(source) - start
        covered = piece.text_end
    assert covered == len(block.text)
    assert all(0 <= mark.start <= mark.end <= len(block.text) for mark in block.marks)
    borrowed = [mark for mark in block.marks if mark.kind in (MarkKind.VARIABLE, MarkKind.CITATION)]
    if (place := block.text.find("QQ7")) >= 0 and not borrowed:
        first, last = block.source_range(place, place + 3)
        assert source[start + first : start + last] == "QQ7"


@pytest.mark.parametrize("path", FRAGMENTS)
def test_any_text_is_read_with_exact_offsets(path):
    generator = random.Random(1)
    for _ in range(2000):
        source = random_text(generator, path)
        document = readers.read(path, source)
        assert document.starts == sorted(document.starts)
        for block, start in zip(document.blocks, document.starts, strict=True):
            assert_exact(block, start, source)
        for variable in document.variables.values():
            if "unicode" not in source:
                assert_exact(variable.block, variable.start, source)
        assert len(contexts(document, "en")) == len(document.blocks)


@pytest.mark.parametrize("path", FRAGMENTS)
def test_memos_do_not_change_the_result(path, monkeypatch):
    generator = random.Random(2)
    versions = [random_text(generator, path) * 3]
    for _ in range(150):
        place = generator.randrange(len(versions[-1]) + 1)
        versions.append(versions[-1][:place] + generator.choice(FRAGMENTS[path]) + versions[-1][place + 1 :])
    remembered = [readers.read(path, version) for version in versions]
    monkeypatch.setattr(memo.Memo, "get", lambda self, key, size: self._compute(key))
    assert [readers.read(path, version) for version in versions] == remembered
