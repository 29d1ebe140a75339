import pytest

from coherence_ls import readers
from coherence_ls.model.document import PLACEHOLDER, BlockKind, MarkKind


def blocks(source):
    return readers.read("/doc.adoc", source).blocks


def texts(source):
    return [block.text for block in blocks(source)]


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("A *stiff _red_* `hose_a` of **4**mm.", "A stiff red hose_a of 4mm."),
        ("Of 4{nbsp}m^2^ and CO~2~ at 9{deg}C.", "Of 4 m² and CO2 at 9°C."),
        ("A snake_case_name, 2 * 3 * 4 and \\{kept}.", "A snake_case_name, 2 * 3 * 4 and {kept}."),
        ("See https://example.org/a_b_[the site^] +\nnow.footnote:[Or later.]", f"See the site now.{PLACEHOLDER}"),
        ("A *half\ntyped <<line", "A *half typed <<line"),
    ],
)
def test_inline_markup(source, text):
    assert texts(source) == [text]


def test_an_attribute_has_the_value_that_it_was_last_given():
    source = "{top}\n\n:unit: °C\n:top: 900 {unit}\n\n{top}\n\n:top: 950 \\\n  {unit}\n\n{Top}\n\n:top!:\n\n{top}\n"
    assert texts(source) == [PLACEHOLDER, "900 °C", "950 °C", PLACEHOLDER]


def test_conditions():
    source = """:gas:
:size: 40
ifndef::size[:size: 99]
ifndef::door[:door: left]

One
ifdef::gas[]
two
ifdef::wood[]

never
endif::[]
endif::[]
ifeval::[{size} > 100]
never
endif::[]
ifdef::wood,gas[{size} {door}]
"""
    assert texts(source) == ["One two 40 left"]


def test_sections_tables_and_figures_are_numbered():
    source = (
        "= Kiln\n:sectnums:\n\n[preface]\n== Why\n\n== Fire\n\n=== Ramp\n\n.Rates\n|===\n|===\n\n"
        ".Door\nimage::door.png[]\n\n[appendix]\n== Cones\n\n=== Sizes\n"
    )
    assert [block.label for block in blocks(source) if block.label] == [
        "1",
        "1.1",
        "Table 1",
        "Figure 1",
        "Appendix A",
        "A.1",
    ]


def test_no_number_is_guessed_after_an_include():
    source = "= Kiln\n:sectnums:\ninclude::names.adoc[]\n\n== Fire\n\ninclude::more.adoc[]\n\n== Cool\n"
    assert [block.label for block in blocks(source)] == ["", "1", ""]


def test_lists():
    source = ". Load\n.. Shelves\n.. Pots\n+\nGently.\n\n. Fire\n\nThen wait.\n\ncone:: A gauge\nof heat.\n"
    assert [(block.level, block.label, block.text) for block in blocks(source)] == [
        (1, "1", "Load"),
        (2, "a", "Shelves"),
        (2, "b", "Pots"),
        (2, "", "Gently."),
        (1, "2", "Fire"),
        (0, "", "Then wait."),
        (1, "-", "cone: A gauge of heat."),
    ]


def test_admonitions_listings_and_comments():
    source = "TIP: Wait.\n\n[WARNING]\n====\nHot.\n\n----\n:a: 1\n\n== x\n----\n====\n\n// Check.\n"
    assert [(block.kind, block.box, block.text) for block in blocks(source)] == [
        (BlockKind.PARAGRAPH, "tip", "Wait."),
        (BlockKind.PARAGRAPH, "warning", "Hot."),
        (BlockKind.CODE, "warning", PLACEHOLDER),
        (BlockKind.COMMENT, "", "Check."),
    ]


@pytest.mark.parametrize(
    "source",
    [
        "|===\n|Use |Heat\n\n|Bisque\n|900\n|===\n",
        '[%header,cols="2*"]\n|===\n|Use\n|Heat\n|Bisque a|\n900\n|===\n',
        '[options="header"]\n,===\nUse,Heat\n"Bisque",900\n,===\n',
    ],
)
def test_every_form_of_table_gives_the_same_cells(source):
    found = [(block.cell.row, block.cell.header, block.text) for block in blocks(source)]
    assert found == [(0, True, "Use"), (0, True, "Heat"), (1, False, "Bisque"), (1, False, "900")]


def test_merged_cells():
    found = [(b.cell.row, b.cell.column, b.cell.rows, b.cell.columns) for b in blocks("|===\n.2+|a 2+^|b\n|c |d\n|===")]
    assert found == [(0, 0, 2, 1), (0, 1, 1, 2), (1, 1, 1, 1), (1, 2, 1, 1)]


def test_references_and_citations():
    source = (
        "[#fire]\n== Fire\n\n<<fire,It>>, <<pot>>, xref:glaze.adoc#mix[].\n\n== Read On\n\n* [[[pot,POT 1]]] A book.\n"
    )
    assert texts(source)[1] == f"It, [POT 1], {PLACEHOLDER}."
    assert {(mark.kind, mark.target) for block in blocks(source) for mark in block.marks} >= {
        (MarkKind.ANCHOR, "fire"),
        (MarkKind.ANCHOR, "_read_on"),
        (MarkKind.REFERENCE, "fire"),
        (MarkKind.CITATION, "pot"),
        (MarkKind.LINK, "glaze.adoc#mix"),
        (MarkKind.ENTRY, "pot"),
    }
