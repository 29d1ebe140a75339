import pytest

from coherence_ls import readers


def parts(source):
    blocks = readers.read("/doc.md", source).blocks
    return [(block.label, block.text[: block.title_end], block.text[block.title_end :].strip()) for block in blocks]


@pytest.mark.parametrize(
    ("source", "label", "title", "body"),
    [
        ("## 4.2. Pumps", "4.2", "", "Pumps"),
        ("## § 77.403 Pumps.", "77.403", "", "Pumps."),
        ("# Appendix A: Sizes", "Appendix A", "", "Sizes"),
        ("# PART 2 - PRODUCTS", "PART 2", "", "PRODUCTS"),
        ("# 2024 Roadmap", "", "", "2024 Roadmap"),
        ("# 3.3 V rail", "", "", "3.3 V rail"),
        ("# Part of the plan", "", "", "Part of the plan"),
        ("**12.5 Hose Bore.** It is 9 mm.", "12.5", "Hose Bore.", "It is 9 mm."),
        ("**Bore**: 9 mm", "", "Bore:", "9 mm"),
        ("**Bore: 9 mm**", "", "", "Bore: 9 mm"),
        ("**2.5 mm** is the gap.", "", "", "2.5 mm is the gap."),
        ("**2.5** mm is the gap.", "", "", "2.5 mm is the gap."),
        ("2.14 Hoses should be short.", "2.14", "", "Hoses should be short."),
        ("3.2 **berth**: the place where a ship lies", "3.2", "berth:", "the place where a ship lies"),
        ("2.5 litres remain.", "", "", "2.5 litres remain."),
        ("- 1.5 A fuses protect it.", "-", "", "1.5 A fuses protect it."),
        ("2.5 A hose should be short.", "2.5", "", "A hose should be short."),
        ("B. Mount it at 2 m. Then test it.", "B", "", "Mount it at 2 m. Then test it."),
        ("(b)(1) Hoses. Keep them dry.", "(b)(1)", "Hoses.", "Keep them dry."),
        ("- c. keeps dry", "c", "", "keeps dry"),
        ("[ISO9] A book.", "", "", "[ISO9] A book."),
        ("Table K-1—Hose sizes", "Table K-1", "", "Hose sizes"),
        ("**Table 3.** Hose sizes", "Table 3", "", "Hose sizes"),
        ("Table 3 lists the sizes.", "", "", "Table 3 lists the sizes."),
        ("Table 3.1 lists the sizes.", "", "", "Table 3.1 lists the sizes."),
        ("Table 3.1, below, has sizes.", "", "", "Table 3.1, below, has sizes."),
        ("Table 3. Sizes", "Table 3", "", "Sizes"),
    ],
)
def test_label_and_title(source, label, title, body):
    assert parts(source) == [(label, title, body)]


def test_a_paragraph_that_opens_several_clauses_is_split():
    source = "(j) Over 9 bar —(1) Hoses. (i) Each shall be 2 m long."
    assert parts(source) == [("(j)", "Over 9 bar", ""), ("(1)", "Hoses.", ""), ("(i)", "", "Each shall be 2 m long.")]
    document = readers.read("/doc.md", source)
    assert document.starts == [0, source.index("(1)"), source.index("(i)")]
    assert document.span(2, 14, 17).start == source.index("2 m")
