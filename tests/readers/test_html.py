import pytest

from coherence_ls import readers
from coherence_ls.model.document import PLACEHOLDER, BlockKind, Cell, MarkKind


def blocks(text):
    return readers.read("/page.html", text).blocks


def texts(text):
    return [block.text.replace(PLACEHOLDER, "§") for block in blocks(text)]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("<!DOCTYPE html><html><head><title>9 m</title><style>p{}</style></head><body><p>Text", ["Text"]),
        ("<script>if (a < 3) x = '<p>9 m</p>'</script><P>34&nbsp;mm</P>", ["34 mm"]),
        ("<nav><ul><li>Home</li></ul><p>9 m</p></nav><p>Text</p><footer>2020</footer>", ["Text"]),
        ('<div class="sidebar"><div><p>One</p></div><p>Two</p></div><p>Text</p>', ["Text"]),
        ('<h2>Hoses<a class="headerlink" href="#hoses">¶</a></h2>', ["Hoses"]),
        ('<div class="section" id="navigation"><p>Lights</p></div>', ["Lights"]),
        (r'<p>If <span class="math">\(x = 3\)</span> or {{ limit }} m</p>', ["If § or § m"]),
        ("<table><tr><td><h1>Title</h1><p>One</p><p>Two</p></td></tr></table>", ["", "Title", "One", "Two"]),
        ("<p>4 m<sup>2</sup> and 40<sup>2</sup></p><pre>9 m</pre>", ["4 m² and 40§", "§"]),
    ],
)
def test_text(source, expected):
    assert texts(source) == expected


@pytest.mark.parametrize("opener", ["<nav>", "<script>", "<table>", "<!--", "<pre>", '<a href="', "<b"])
def test_what_is_left_open_does_not_hide_the_rest(opener):
    assert texts(f"<p>One</p>{opener}<p>Two</p>")[-1] == "Two"


def test_lists_count_on_across_their_items():
    source = '<ol start="3"><li>One</li><li><p>Two</p><ol type="a"><li>Inner</li></ol></li><li>Three</li></ol>'
    assert [(block.label, block.level) for block in blocks(source)] == [("3", 1), ("4", 1), ("a", 2), ("5", 1)]


def test_an_admonition_holds_all_its_paragraphs():
    source = '<div class="note"><p>One</p><p>Two</p></div><p>Three</p>'
    assert [block.box for block in blocks(source)] == ["note", "note", ""]


def test_merged_cells_and_a_caption():
    caption, *cells = blocks(
        "<table><caption>Table 2. Hoses</caption><tr><th rowspan=2>A<th colspan=2>B<tr><td><p>1</p><td>2</table>"
    )
    assert (caption.kind, caption.label) == (BlockKind.CAPTION, "Table 2")
    assert [cell.cell for cell in cells] == [Cell(0, 0, True, 2), Cell(0, 1, True, 1, 2), Cell(1, 1), Cell(1, 2)]


def test_any_element_can_be_the_target_of_a_link():
    source = '<nav id="menu"></nav><section id="s"><h2>Hoses</h2><table id="t"><tr><td>1</table><a href="#t">it</a>'
    marks = [(block.text, mark.kind, mark.target) for block in blocks(source) for mark in block.marks]
    assert marks == [
        ("Hoses", MarkKind.ANCHOR, "menu"),
        ("Hoses", MarkKind.ANCHOR, "s"),
        ("1", MarkKind.ANCHOR, "t"),
        ("it", MarkKind.LINK, "#t"),
    ]
