from textwrap import dedent

import pytest

from coherence_ls import readers
from coherence_ls.model.document import PLACEHOLDER, BlockKind, MarkKind, Span
from coherence_ls.model.finding import Edit


def read(source):
    return readers.read("/doc.rst", dedent(source))


def outline(source):
    return [(block.kind.value, block.level, block.label, block.text) for block in read(source).blocks]


def cells(source):
    blocks = read(source).blocks
    return [(c.row, c.column, c.header, c.rows, c.columns, block.text) for block in blocks if (c := block.cell)]


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("A **stiff** *red* ``hose_a``.", "A stiff red hose_a."),
        ("Of 4 m\\ :sup:`2` and CO\\ :sub:`2`.", "Of 4 m² and CO2."),
        ("See :rfc:`791#page-3`, :math:`a^2` [#]_ and Kiln_.", f"See RFC 791, {PLACEHOLDER} {PLACEHOLDER} and Kiln."),
        ("Call :py:func:`~kiln.fire` or :term:`cones <cone>`.", "Call kiln.fire or cones."),
        ("2 * 3 * 4 and a|b|c and \\*x\\*", "2 * 3 * 4 and a|b|c and *x*"),
        ("A *half\ntyped ``line", "A *half typed ``line"),
        ("A. Potter wrote\nthis.", "Potter wrote this."),
    ],
)
def test_inline_markup(source, text):
    assert [block.text for block in read(source).blocks] == [text]


def test_marks_say_where_their_targets_are_written():
    source = ".. _Firing:\n\nKiln\n====\n\nSee :ref:`it <firing>`, :doc:`glaze` and [POT]_.\n\n.. [POT] A book.\n"
    document = read(source)
    marks = [
        (mark.kind, mark.target, source[start + mark.target_offset :][:3])
        for block, start in zip(document.blocks, document.starts, strict=True)
        for mark in block.marks
        if mark.target_offset >= 0
    ]
    assert marks == [
        (MarkKind.ANCHOR, "firing", "Fir"),
        (MarkKind.REFERENCE, "firing", "fir"),
        (MarkKind.LINK, "glaze.rst", "gla"),
        (MarkKind.CITATION, "POT", "POT"),
        (MarkKind.ENTRY, "POT", "POT"),
    ]


def test_sections_are_ranked_and_numbered():
    source = "====\nKiln\n====\n\n.. sectnum::\n\nFire\n====\n\nRamp\n----\n\nCool\n====\n"
    assert [row[1:] for row in outline(source)] == [
        (1, "", "Kiln"),
        (2, "1", "Fire"),
        (3, "1.1", "Ramp"),
        (2, "2", "Cool"),
    ]


def test_lists_fields_and_definitions():
    assert outline("""
        :Volume: 40 l

        3. Load it.

           - Shelves first.

        #. Fire it::

             fire --slow

        cone
           A gauge of heat.
        """) == [
        ("field", 0, "", "Volume: 40 l"),
        ("item", 1, "3", "Load it."),
        ("item", 2, "-", "Shelves first."),
        ("item", 1, "4", "Fire it:"),
        ("code", 1, "", PLACEHOLDER),
        ("item", 1, "-", "cone: A gauge of heat."),
    ]


def test_directives_and_comments():
    blocks = read("""
        .. note:: Hot
           inside.

        .. code-block:: c

           int heat = 9;

        .. figure:: kiln.png
           :width: 50%

           The kiln

        .. Check this.
        """).blocks
    assert [(block.kind, block.box, block.text) for block in blocks if block.kind is not BlockKind.CODE] == [
        (BlockKind.PARAGRAPH, "note", "Hot inside."),
        (BlockKind.CAPTION, "", "The kiln"),
        (BlockKind.COMMENT, "", "Check this."),
    ]


@pytest.mark.parametrize(
    "source",
    [
        "+-----+------+\n| Use | Heat |\n+=====+======+\n| 素  | 900  |\n|     | °C   |\n+-----+------+\n",
        "+-----+------+\n| Use | Heat |\n+=====+======+\n| 素 | 900 °C |\n+-----+------+\n",
        "===  ====\nUse  Heat\n===  ====\n素   900\n\n     °C\n===  ====\n",
        ".. list-table::\n   :header-rows: 1\n\n   * - Use\n     - Heat\n   * - 素\n     - 900\n       °C\n",
        '.. csv-table::\n   :header: "Use", Heat\n\n   素, "900 °C"\n',
    ],
)
def test_every_form_of_table_gives_the_same_cells(source):
    assert cells(source) == [
        (0, 0, True, 1, 1, "Use"),
        (0, 1, True, 1, 1, "Heat"),
        (1, 0, False, 1, 1, "素"),
        (1, 1, False, 1, 1, "900 °C"),
    ]


def test_merged_cells():
    assert cells("""
        +---+-------+
        | a | b     |
        |   +---+---+
        |   | c | d |
        +---+---+---+
        """) == [(0, 0, False, 2, 1, "a"), (0, 1, False, 1, 2, "b"), (1, 1, False, 1, 1, "c"), (1, 2, False, 1, 1, "d")]


def test_substitutions_may_follow_their_use_and_hold_each_other():
    document = read("To |top|, |later|.\n\n.. |top| replace:: 900 |deg|\\ C\n.. |deg| unicode:: U+00B0 .. degree\n")
    assert (document.blocks[0].text, document.undefined) == (f"To 900 °C, {PLACEHOLDER}.", ("later",))


GRID = "+-----+---+\n| a   | b |\n+=====+===+\n| 900 | c |\n+-----+---+\n"
SIMPLE = "===  ===\na    b\n===  ===\n900  c\n===  ===\n"


@pytest.mark.parametrize(
    ("source", "new", "result"),
    [
        (GRID, "90", GRID.replace("900", "90 ")),
        (GRID, "90000", "+-------+---+\n| a     | b |\n+=======+===+\n| 90000 | c |\n+-------+---+\n"),
        (SIMPLE, "9", SIMPLE.replace("900", "9  ")),
        (SIMPLE, "9000", "====  ===\na     b\n====  ===\n9000  c\n====  ===\n"),
        ("Up to 900 | no table\n", "9", "Up to 9 | no table\n"),
    ],
)
def test_a_fix_keeps_a_drawn_table_in_shape(source, new, result):
    start = source.index("900")
    edits = readers.fitted("/doc.rst", source, [Edit(Span("/doc.rst", start, start + 3), new)])
    for edit in sorted(edits, key=lambda edit: -edit.span.start):
        source = source[: edit.span.start] + edit.text + source[edit.span.end :]
    assert source == result
