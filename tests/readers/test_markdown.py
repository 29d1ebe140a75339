import pytest

from coherence_ls import readers
from coherence_ls.model.document import PLACEHOLDER, Cell, MarkKind


def blocks(text):
    return readers.read("/doc.md", text).blocks


def texts(text):
    return [block.text.replace(PLACEHOLDER, "§") for block in blocks(text)]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
def test_offsets_do_not_depend_on_how_the_file_was_saved(mark, newline):
    source = mark + "# Café 😀\n\n> The **lid** &amp; 𝛼\n> weigh 4\n> kg.\n".replace("\n", newline)
    document = readers.read("/doc.md", source)
    assert [block.text for block in document.blocks] == ["Café 😀", "The lid & 𝛼 weigh 4 kg."]
    span = document.span(1, 18, 22)
    assert source[span.start : span.end] == f"4{newline}> kg"


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("Area 4 m<sup>2</sup>, 6 mm <sup>2</sup>, 10<sup>-3</sup>", ["Area 4 m², 6 mm², 10⁻³"]),
        ("Flow 4 m<sup>3</sup>/h in 2<sup>1</sup>/<sub>2</sub> in", ["Flow 4 m³/h in 2 1/2 in"]),
        ("Load 40<sup>2</sup> and 5[^a] on the 2<sup>nd</sup>", ["Load 40§ and 5§ on the 2nd"]),
        ("Wait {{ site.delay | plus: 3 }} s, $x_1 = 4$ ![9 m](a.png)", ["Wait § s, § §"]),
        ("{% if a > 3 %}\nShown.\n{% endif %}", ["Shown."]),
        ("$$\na = 1\n\nb = 2\n$$\n\nAfter.", ["§", "After."]),
        ("Use ~~4~~ 5 bolts, 1~2 m and 3~4 m apart", ["Use § 5 bolts, 1~2 m and 3~4 m apart"]),
        ("```\nsize 3\n\n# not a heading\n```\nAfter.", ["§", "After."]),
        ("Keep `{{ x }}` and a Vec<S> of 3", ["Keep {{ x }} and a Vec<S> of 3"]),
        ("Set <name> to <u>4</u>", ["Set <name> to 4"]),
        ("**Flow:** 4 l/s\n**Head:** 9 m\nat most", ["Flow: 4 l/s", "Head: 9 m at most"]),
        ("Keep it:\n(a) dry, as in\n(c) below;\n(b) cool.", ["Keep it:", "dry, as in (c) below;", "cool."]),
        ("One<br>two\\\nthree \\* 5&nbsp;V", ["One two three * 5 V"]),
        ("Text <!-- why --> goes on.\n\n<!-- a\n\nb -->", ["Text goes on.", "why", "a b"]),
        ('---\ntitle: "Pump"\nmax_flow: 4 l/s\n---\nBody', ["title: Pump", "max_flow: 4 l/s", "Body"]),
        ("---\n\nA rule, not front matter.\n\n---", ["A rule, not front matter."]),
    ],
)
def test_text(source, expected):
    assert texts(source) == expected


@pytest.mark.parametrize(
    ("source", "box"),
    [
        ('!!! tip "Cold"\n\n    Inside.\n\nOutside.', 'tip "Cold"'),
        ('<div class="note">\nInside.\n</div>\nOutside.', "note"),
        ("> [!NOTE]\n> Inside.\n\nOutside.", "note"),
        (":::warning\nInside.\n:::\nOutside.", "warning"),
        ("{% hint info %}\n\nInside.\n\n{% endhint %}\n\nOutside.", "hint info"),
    ],
)
def test_admonitions(source, box):
    assert [(block.text, block.box, block.level) for block in blocks(source)] == [
        ("Inside.", box, 0),
        ("Outside.", "", 0),
    ]


def test_fields_and_items_on_the_lines_of_one_paragraph():
    found = blocks("Data\nFlow: 4 l/s\nHead: 9 m\n\nKeep it:\na) dry\nb) cool\n\nIt is slow.\nReason: it is old.")
    assert [block.kind for block in found] == ["paragraph", "field", "field", "paragraph", "item", "item", "paragraph"]


def test_lists():
    found = blocks("3. Open\n   - [x] valve\n\n   Then wait.\n4. Close\n5. [Top](#top)")
    assert [(block.kind, block.level, block.label) for block in found] == [
        ("item", 1, "3"),
        ("item", 2, "-"),
        ("paragraph", 1, ""),
        ("item", 1, "4"),
        ("contents", 1, "5"),
    ]


def test_links_know_where_their_destination_is_written():
    source = "## Hose {#hose}\n\nSee [é](año.md#b) and [the list][Parts].\n\n[parts]: parts.md\n"
    document = readers.read("/doc.md", source)
    anchor, (inline, reference) = document.blocks[0].marks[0], document.blocks[1].marks
    assert (anchor.kind, anchor.target) == (MarkKind.ANCHOR, "hose")
    assert inline.target == "año.md#b"
    assert source.startswith(inline.target, document.starts[1] + inline.target_offset)
    assert (reference.target, document.blocks[1].text[reference.start : reference.end]) == ("parts.md", "the list")


def test_html_table_with_merged_cells_and_blank_lines():
    caption, *cells = blocks(
        '<table><caption>Table 2 Hoses</caption>\n<tr><th rowspan="2">Kind<th colspan=2>Bore</tr>\n\n'
        "      <tr><td>\n\n**min**\n\n</td><td></td></tr>\n</table>"
    )
    assert (caption.kind, caption.label, caption.text) == ("caption", "Table 2", "Hoses")
    assert [(cell.text, cell.cell) for cell in cells] == [
        ("Kind", Cell(0, 0, True, rows=2)),
        ("Bore", Cell(0, 1, True, columns=2)),
        ("min", Cell(1, 1)),
        ("", Cell(1, 2)),
    ]


def test_an_edit_leaves_the_other_blocks_identical():
    before, after = blocks("First.\n\nSecond.\n\nThird."), blocks("First.\n\nSecond, longer.\n\nThird.")
    assert [old is new for old, new in zip(before, after, strict=True)] == [True, False, True]


def test_a_letter_spaced_page_header_is_no_heading():
    assert texts("# Fans\n\n## D R A F T C O P Y\n\nThey turn.\n") == ["Fans", "They turn."]


HOSES = (
    "| Kind | Bore | Length |\n|---|---|---|\n| Red | 20 mm | 30 m |\n| Blue | 25 mm | 40 m |\n| Grey | 8 mm | 5 m |\n"
)


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("cut", ["\n", "\n\n", "\n  \n"])
@pytest.mark.parametrize("before", ["Bore", "\n|---", "\n| Red", "30 m", "\n| Blue", "Blue", "\n| Grey", "5 m |\n"])
def test_a_table_that_a_line_break_has_cut_is_read_whole(before, cut, newline):
    at = HOSES.rindex(before)
    source = (HOSES[:at] + cut + HOSES[at:]).replace("\n", newline)
    document = readers.read("/doc.md", source)
    assert [(each.text, each.cell) for each in document.blocks] == [(each.text, each.cell) for each in blocks(HOSES)]
    span = document.span(-1, 0, 3)
    assert (span.start, span.end) == (source.rindex("5 m"), source.rindex("5 m") + 3)


@pytest.mark.parametrize(
    "following",
    [
        "| A | B | C |\n|---|---|---|\n| 1 | 2 | 3 |",
        "| A | B | C |\n--- | --- | ---",
        "| Kind | Mass | Age |",
        "| one | two |",
        "Use a | b |",
        "|x| is the size.",
    ],
)
def test_what_follows_a_table_is_no_part_of_it(following):
    assert texts(f"{HOSES}\n{following}\n") == texts(HOSES) + texts(following)
    assert [each.cell for each in blocks(f"{HOSES}\n{following}\n")[12:]] == [each.cell for each in blocks(following)]
