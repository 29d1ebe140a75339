import pytest

from coherence_ls import readers
from coherence_ls.model.document import PLACEHOLDER, Cell, MarkKind
from coherence_ls.readers.binary import UnreadableError
from coherence_ls.readers.word import package
from tests import word_files as w
from tests.word_files import bookmark, cell, docx, field, heading, item, p, run, table, tracked


def read(*body, **parts):
    return readers.render("/spec.docx", docx(*body, **parts))


def outline(*body):
    return [(block.kind, block.level, block.label, block.text) for block in read(*body).document.blocks]


def texts(*body):
    return [block.text for block in read(*body).document.blocks]


def marks(rendition, kind):
    blocks = rendition.document.blocks
    return [
        (each.text[mark.start : mark.end], mark.target) for each in blocks for mark in each.marks if mark.kind is kind
    ]


def defects(*body):
    found = read(*body)
    return [(found.text[defect.start : defect.end], defect.correction) for defect in found.document.defects]


def caption(shown, switches=""):
    return p(bookmark(f"_Ref{shown}", "Table ", field(f"SEQ Table {switches}", shown)), ". Loads", style="Caption")


def test_numbers_come_from_styles_and_lists():
    assert outline(
        p("Kiln", style="Title"),
        heading(1, "Firing"),
        heading(2, "Cones"),
        item(w.CLAUSES, 2, "soft"),
        item(w.CLAUSES, 3, "grey"),
        item(w.CLAUSES, 1, "The door shall stay shut."),
        item(w.CLAUSES, 2, "always"),
        item(w.BULLETS, 1, "even at night"),
        p("Glazes", style="Annex"),
        item(w.ANNEXES, 1, "Keep them dry."),
    ) == [
        ("heading", 1, "", "Kiln"),
        ("heading", 2, "1", "Firing"),
        ("heading", 3, "1.1", "Cones"),
        ("item", 1, "(a)", "soft"),
        ("item", 2, "(i)", "grey"),
        ("paragraph", 0, "1.2", "The door shall stay shut."),
        ("item", 1, "(a)", "always"),
        ("item", 2, "-", "even at night"),
        ("heading", 2, "Annex I", "Glazes"),
        ("paragraph", 0, "1.1", "Keep them dry."),
    ]


def test_a_list_continues_unless_it_is_restarted():
    lists = (w.STEPS, w.STEPS_CONTINUED, w.STEPS_AGAIN, w.STEPS_AGAIN, 0)
    assert read(*(item(key, 0, "go") for key in lists)).text == "1. go\n2. go\n1. go\n2. go\ngo\n"


def test_a_clause_in_the_style_of_a_heading_is_prose():
    assert outline(heading(1, "Flue"), heading(2, "The flue shall be lined."))[1][:3] == ("paragraph", 0, "1.1")


def test_each_paragraph_is_one_line_and_offsets_lead_to_it():
    found = read(heading(1, "Flue"), p(), p("It  is ", run("2", "<w:b/>"), "00 mm", "<w:r><w:br/></w:r>", "wide."))
    assert found.text == "1 Flue\n\nIt  is 200 mm wide.\n"
    span = found.document.span(1, 6, 12)
    assert (found.text[span.start : span.end], found.document.where(span.start)) == ("200 mm", "1 Flue")


def test_tracked_changes_are_read_as_accepted():
    gone = '<w:rPr><w:del w:id="1" w:author="Editor"/></w:rPr>'
    assert outline(
        p(tracked("del", "Old"), style="H1", properties=gone),
        heading(1, "Flue"),
        p("It is ", tracked("del", "3"), tracked("ins", "4"), tracked("moveFrom", " high"), properties=gone),
        p(" m", tracked("moveTo", " high.")),
        table(["a", "b"], ['<w:trPr><w:del w:id="2"/></w:trPr>', "c", "d"]),
    ) == [
        ("heading", 1, "1", "Flue"),
        ("paragraph", 0, "", "It is 4 m high."),
        ("cell", 0, "", "a"),
        ("cell", 0, "", "b"),
    ]


def test_merged_cells_keep_their_place_and_a_nested_table_comes_after():
    down, across = '<w:vMerge w:val="restart"/>', '<w:gridSpan w:val="2"/>'
    document = read(
        heading(1, "Shelves"),
        table(
            [cell("Shelf", properties=down), cell("Load", properties=across)],
            [cell(properties="<w:vMerge/>"), "Cold", "Hot"],
            [cell("Top", "half"), cell(table(["x", "y"]), p()), "4 kg"],
        ),
    ).document
    assert [(block.text, block.cell) for block in document.blocks[1:]] == [
        ("Shelf", Cell(0, 0, True, rows=2)),
        ("Load", Cell(0, 1, True, columns=2)),
        ("Cold", Cell(1, 1, True)),
        ("Hot", Cell(1, 2, True)),
        ("Top half", Cell(2, 0)),
        ("", Cell(2, 1)),
        ("4 kg", Cell(2, 2)),
        ("x", Cell(0, 0, True)),
        ("y", Cell(0, 1, True)),
    ]
    assert document.places[-3:-1] == ("1 Shelves, table 1, row 3", "1 Shelves, table 2, row 1")


def test_a_table_of_names_and_values_has_no_header_and_is_known_by_its_caption():
    document = read(caption("1"), table(["Mass", "40 kg"], ["Power", "3 kW"])).document
    assert (document.blocks[0].kind, document.blocks[0].label) == ("caption", "Table 1")
    assert not document.blocks[2].cell.header
    assert document.places[2] == "Table 1, row 1"


def test_notes_end_their_section_and_a_text_box_is_read_once():
    found = read(
        heading(1, "A"), p("Use 60", w.FOOTNOTE, w.text_box(p("Hot!"))), p("So."), heading(1, "B"), footnote="Or 70."
    )
    assert [block.text for block in found.document.blocks] == [
        "A",
        f"Use 60{PLACEHOLDER * 2}",
        "Hot!",
        "So.",
        "Or 70.",
        "B",
    ]
    assert found.document.places[2::2] == ("1 A, text box", "1 A, footnote 1")


def test_content_controls_are_read_unless_they_show_their_prompt():
    def control(content, properties=""):
        return f"<w:sdt><w:sdtPr>{properties}</w:sdtPr><w:sdtContent>{content}</w:sdtContent></w:sdt>"

    body = control(p(control(run("9 kW")), " or ", control(run("Enter 1 value"), "<w:showingPlcHdr/>")))
    assert texts(body) == [f"9 kW or {PLACEHOLDER}"]


def test_formatting_that_changes_the_meaning():
    raised, symbol = '<w:vertAlign w:val="superscript"/>', '<w:rFonts w:ascii="Symbol"/>'
    assert texts(
        p("4 m", run("2", raised), " at 20 ", run("o", raised), "C"),
        p('<w:r><w:sym w:font="Symbol" w:char="F0A3"/></w:r>', " 5 ", run("m", symbol), "m"),
        p(run("7", "<w:strike/>"), " 8", run(" or 9", "<w:vanish/>"), "<m:oMath><m:r><m:t>x</m:t></m:r></m:oMath>"),
    ) == ["4 m² at 20 °C", "≤ 5 µm", f"{PLACEHOLDER} 8{PLACEHOLDER}"]


def test_contents_listings_and_typed_structure():
    line_break = "<w:r><w:br/></w:r>"
    assert outline(
        p("2.1", "<w:r><w:tab/></w:r>", "Cones", "<w:r><w:tab/></w:r>", field("PAGEREF _Toc1", "14"), style="TOC1"),
        p("hold = 5", style="Listing"),
        p("ramp = 9", style="Listing"),
        p("• Open the vent"),
        p("Mass: 40 kg", line_break, "Power: 3 kW"),
    ) == [
        ("contents", 0, "2.1", "Cones"),
        ("code", 0, "", PLACEHOLDER),
        ("item", 1, "-", "Open the vent"),
        ("field", 0, "", "Mass: 40 kg"),
        ("field", 0, "", "Power: 3 kW"),
    ]


def test_fields_and_bookmarks_become_marks():
    found = read(
        p(bookmark("_Ref1"), bookmark("_GoBack")),
        heading(1, bookmark("Flue", "Flue")),
        p(f'<w:hyperlink w:anchor="_Ref1">{run("up")}</w:hyperlink>', " ", field(r"REF flue \r \h", "1")),
        p(field('HYPERLINK "glazes.md" \\l "tin"', "glazes")),
    )
    assert marks(found, MarkKind.REFERENCE) == [("up", "_Ref1"), ("1", "Flue")]
    assert marks(found, MarkKind.LINK) == [("glazes", "glazes.md#tin")]
    assert [mark.target for mark in found.document.blocks[0].marks] == ["_Ref1", "Flue"]
    assert not found.document.defects


def test_a_citation_is_joined_to_its_entry():
    source = "<Source><Tag>Kil1</Tag><Title>Firing Clay</Title></Source>"
    found = read(
        p("See ", field(r"CITATION Kil1 \l 1033", "[1]")),
        p("Guild. Firing clay.", style="Sources"),
        custom=f'<Sources xmlns="{w.OFFICE}/bibliography">{source}</Sources>',
    )
    assert marks(found, MarkKind.CITATION) == [("[1]", "Kil1")]
    assert marks(found, MarkKind.ENTRY) == [("Guild. Firing clay.", "Kil1")]


@pytest.mark.parametrize(
    ("instruction", "shown", "expected"),
    [
        (r"REF _Ref9 \w", "1.1(a)", []),
        (r"REF _Ref9 \r \h", "(a)", []),
        (r"REF _Ref9 \w \p", "1.1(a) above", []),
        (r"REF _Ref9 \w", "1.2(a)", [("1.2(a)", "1.1(a)")]),
        (r"REF _Ref9 \n", "(b)", [("(b)", "(a)")]),
        (r"REF _Ref9 \* Upper", "SOFT CONES", []),
        (r"REF _Ref9 \p", "above", []),
        ("REF _Ref9", "hard cones", [("hard cones", "soft cones")]),
        ("REF _Ref8", "soft cones", [("soft cones", "")]),
        ("PAGEREF _Ref8", "4", [("4", "")]),
    ],
)
def test_stale_and_broken_references(instruction, shown, expected):
    target = item(w.CLAUSES, 2, bookmark("_Ref9", "soft cones"))
    assert defects(heading(1, "A"), heading(2, "B"), target, p("See ", field(instruction, shown))) == expected


def test_captions_that_are_all_one_off_are_one_defect():
    assert defects(caption("1"), caption("3"), caption("4"), p(field("REF _Ref3", "Table 2"))) == [("3", "")]
    assert defects(caption("1", r"\s 1"), heading(1, "B"), caption("1", r"\s 1"), caption("II", r"\* ROMAN")) == []


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is empty"),
        (bytes.fromhex("d0cf11e0a1b11ae1"), "old format"),
        (bytes.fromhex("d0cf11e0a1b11ae1") + "EncryptedPackage".encode("utf-16-le"), "is encrypted"),
        (b"{\\rtf1 words}", "RTF"),
        (docx(p("cut short"))[:900], "is damaged"),
        (docx("<w:p>"), "is damaged"),
        (docx(p("a")).replace(b"word/styles.xml", b"word/stylus.xml"), "lacks a part"),
        (docx("<w:p><w:r><w:t>&x;</w:t></w:r></w:p>", prologue='<!DOCTYPE d [<!ENTITY x "y">]>'), "XML entities"),
    ],
    ids=range(8),
)
def test_what_cannot_be_read_gets_its_cause(data, cause):
    with pytest.raises(UnreadableError, match=cause):
        readers.render("/spec.docx", data)


def test_the_unpacked_size_is_limited(monkeypatch):
    monkeypatch.setattr(package, "XML_LIMIT", 1_000_000)
    with pytest.raises(UnreadableError, match="more than the limit of 1 MB"):
        read(" " * 1_000_000)
