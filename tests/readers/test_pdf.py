import pytest
from PIL import Image
from reportlab.lib.utils import ImageReader

from coherence_ls.model.document import PLACEHOLDER
from coherence_ls.readers import render
from coherence_ls.readers.binary import UnreadableError
from coherence_ls.readers.progress import on_page
from tests.pdfs import drawn, typeset

FULL = "Every hoist that serves the loading bay shall have a guard which is"


def read(data):
    return render("/a.pdf", data).document


def texts(data):
    return [block.text for block in read(data).blocks]


def rows(document):
    found = {}
    for block in document.blocks:
        if block.cell:
            found.setdefault(block.cell.row, []).append(block.text)
    return list(found.values())


def lines(x, y, *texts):
    return [(x, y + 12 * number, text) for number, text in enumerate(texts)]


def scan(canvas):
    canvas.drawImage(ImageReader(Image.new("L", (8, 8))), 0, 0, 595, 842)


def test_headings_clauses_items_and_their_places():
    long = "The guard shall be fixed " + "and then checked " * 12 + "by the fitter."
    rendition = render("/a.pdf", typeset("# 4 Hoists", "## 4.1 Guards", f"4.1.1 {long}", "- steel mesh", "b) a gate"))
    document = rendition.document
    assert [(block.kind, block.level, block.label, block.text) for block in document.blocks] == [
        ("heading", 1, "4", "Hoists"),
        ("heading", 2, "4.1", "Guards"),
        ("paragraph", 0, "4.1.1", long),
        ("item", 1, "-", "steel mesh"),
        ("item", 1, "b)", "a gate"),
    ]
    span = document.span(3, 6, 10)
    assert (rendition.text[span.start : span.end], document.where(span.start)) == ("mesh", "page 1")


def test_a_paragraph_crosses_pages_without_their_headers_footers_and_watermarks():
    def watermark(canvas):
        canvas.rotate(45)
        canvas.drawString(400, 0, "UNCONTROLLED")

    def page(number, *body):
        return [(72, 40, "Hoist rules"), *body, (300, 800, f"Page {number} of 2"), (200, 400, "DRAFT", 60), watermark]

    footnote = (72, 700, "Guards may be hinged.", 7)
    document = read(drawn(page(1, (72, 600, FULL), footnote), page(2, (72, 150, "at least 2 m high."))))
    assert [block.text for block in document.blocks] == ["Guards may be hinged.", f"{FULL} at least 2 m high."]
    assert document.places[1] == "pages 1–2"


def test_like_sentences_at_the_top_of_each_page_are_no_header():
    sentences = [f"Hoist {number} lifts {load} kg." for number, load in ((1, 250), (2, 400), (3, 630))]
    assert texts(drawn(*([(72, 80, sentence)] for sentence in sentences))) == sentences


def test_a_paragraph_crosses_columns():
    left, right = (
        lines(40, 300, "The brake of each hoist shall hold", "the rated load for not less than"),
        "ten minutes.",
    )
    assert texts(drawn([*left, (320, 100, right)])) == [f"{left[0][2]} {left[1][2]} {right}"]


def test_only_a_hyphen_that_breaks_a_word_goes():
    body = lines(72, 200, f"{FULL} galva-", f"nised. {FULL} self-", "closing. A galvanised, self-closing gate will do.")
    [text] = texts(drawn(body))
    assert "is galvanised. " in text
    assert "is self-closing. " in text


def test_a_wrapped_number_begins_no_clause():
    assert len(texts(drawn(lines(72, 200, f"{FULL} set out in", "4.2 Guards and in the annex.")))) == 1


def test_a_power_stays_and_a_footnote_mark_does_not():
    def line(canvas):
        text = canvas.beginText(72, 600)
        for part, size, rise in (("Use 6 mm", 10, 0), ("2", 6, 4), (" cable up to 25", 10, 0), ("3", 6, 4)):
            text.setFont("Helvetica", size)
            text.setRise(rise)
            text.textOut(part)
        canvas.drawText(text)

    assert texts(drawn([line])) == [f"Use 6 mm² cable up to 25{PLACEHOLDER}"]


def test_a_ruled_table_crosses_pages_without_its_repeated_header():
    table = [["Hoist", "Load (kg)", "Remark"], *([f"H{n}", str(100 + n), "two\nlines"] for n in range(40))]
    document = read(typeset(table))
    assert rows(document) == [[cell.replace("\n", " ") for cell in row] for row in table]
    assert [block.cell.header for block in document.blocks[2:4]] == [True, False]
    assert (document.places[0], document.places[-1]) == ("page 1", "page 2")


def test_a_table_without_lines_may_have_wrapped_cells():
    cells = [(72, 200, "Rope"), (200, 200, "Load"), (72, 218, "Steel, with a"), (72, 230, "fibre core")]
    cells += [(200, 218, "9 kN"), (72, 248, "Nylon"), (200, 248, "4 kN")]
    assert rows(read(drawn(cells))) == [["Rope", "Load"], ["Steel, with a fibre core", "9 kN"], ["Nylon", "4 kN"]]


def test_contents_state_nothing():
    page = [(72, 150, "Contents", 16), (72, 180, "1 Scope . . . . . . . 3"), (72, 200, "2 Guards"), (500, 200, "12")]
    blocks = read(drawn(page)).blocks[1:]
    assert [(block.kind, block.label, block.text) for block in blocks] == [
        ("contents", "1", "Scope"),
        ("contents", "2", "Guards"),
    ]


def test_a_page_turned_on_its_side_is_read():
    def turned(canvas):
        canvas.rotate(90)
        canvas.drawString(100, -200, "The pit is 2 m deep.")

    assert texts(drawn([turned])) == ["The pit is 2 m deep."]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (drawn([scan], [scan, (72, 800, "2")]), "is scanned"),
        (drawn([(72, 200, FULL)], encrypt="secret"), "is encrypted"),
        (b"%PDF-1.7 and no more", "is damaged"),
        (b"", "is damaged"),
    ],
    ids=["scanned", "encrypted", "cut short", "empty"],
)
def test_a_file_that_cannot_be_read_says_why(data, cause):
    with pytest.raises(UnreadableError, match=cause):
        read(data)


def test_a_figure_without_words_is_no_fault():
    assert texts(drawn([lambda canvas: canvas.circle(200, 200, 50)])) == []


def test_scanned_pages_among_others_are_named():
    [(_, message)] = read(drawn([scan], [(72, 200, FULL)], [scan], [(72, 200, "The end.")])).unread
    assert "not read (3)" in message


def test_progress_is_reported_by_page():
    seen = []
    before = on_page.set(lambda *progress: seen.append(progress))
    read(drawn([(72, 200, "One.")], [(72, 200, "Two.")]))
    on_page.reset(before)
    assert seen == [("/a.pdf", 1, 2), ("/a.pdf", 2, 2)]
