"""Whatever is typed in reStructuredText or AsciiDoc, reading succeeds, offsets are exact and memos change nothing."""

import random

import pytest

from coherence_ls import readers
from coherence_ls.extract.context import contexts
from coherence_ls.model.document import MarkKind
from tests.readers.properties import assert_memos_change_nothing, assert_pieces_cover, edited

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
    assert_pieces_cover(block, start, source)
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
    versions = edited(generator, random_text(generator, path) * 3, lambda: generator.choice(FRAGMENTS[path]), 150)
    assert_memos_change_nothing(path, versions, monkeypatch)
