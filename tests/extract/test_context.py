from coherence_ls import readers
from coherence_ls.extract.context import contexts
from coherence_ls.model.context import Neighbour


def by_text(*paragraphs):
    document = readers.read("/doc.md", "\n\n".join(paragraphs))
    return {block.text: context for block, context in zip(document.blocks, contexts(document, "en"), strict=True)}


def clauses(labels):
    found = by_text("# § 7.4 Hoses", *(f"{label} item {index}" for index, label in enumerate(labels.split())))
    return " ".join(context.clause.removeprefix("7.4") for context in found.values()).strip()


def test_paths_are_inferred():
    assert clauses("(a) (1) (i) (A) (1) (2) (ii) (2) (b)") == (
        "(a) (a)(1) (a)(1)(i) (a)(1)(i)(A) (a)(1)(i)(A)(1) (a)(1)(i)(A)(2) (a)(1)(ii) (a)(2) (b)"
    )
    assert clauses("(b)(1) (2)") == "(b)(1) (b)(2)"


def test_what_follows_tells_the_letter_i_from_the_numeral():
    assert clauses("(h) (i) (1) (i) (ii) (j)") == "(h) (i) (i)(1) (i)(1)(i) (i)(1)(ii) (j)"
    assert clauses("(h) (1) (i) (ii) (i)") == "(h) (h)(1) (h)(1)(i) (h)(1)(ii) (i)"


def test_run_in_titles_of_parent_clauses_are_headings():
    found = by_text("## 12 Tanks", "**12.7 Lids.** Fit one.", "**12.7.3 Mass.** 4 kg", "**12.8 Legs.** Four")
    assert (found["Mass. 4 kg"].clause, found["Mass. 4 kg"].headings) == ("12.7.3", ("Tanks", "Lids", "Mass"))
    assert found["Legs. Four"].headings == ("Tanks", "Legs")


def test_lead_ins_and_previous_sentence():
    found = by_text("# 3.2 Tanks", "They vary. A tank has:", "1. a lid with\n   - two hinges\n2. feet", "It is blue.")
    assert found["two hinges"].lead_ins == ("A tank has:", "a lid with")
    assert (found["feet"].lead_ins, found["feet"].clause) == (("A tank has:",), "3.2")
    assert (found["It is blue."].lead_ins, found["They vary. A tank has:"].previous) == ((), "")
    assert by_text("One. Two.", "Three.")["Three."].previous == "Two."


def test_lettered_paragraphs():
    found = by_text("## 3.2 Tanks", "A. Fit lids.", "B. Supply:", "1. Hoses", "C. Test them.")
    assert (found["Hoses"].clause, found["Hoses"].lead_ins) == ("3.2.B.1", ("Supply:",))
    assert found["Test them."].clause == "3.2.C"


def test_lettered_lines_of_one_paragraph_are_siblings():
    found = by_text("2.2 Leave a gap of:", "a) 1 m beside it;\nb) 2 m above it.")
    assert (found["2 m above it."].clause, found["2 m above it."].lead_ins) == ("2.2(b)", ("Leave a gap of:",))


def test_exceptions_stay_in_their_clause_and_end():
    found = by_text("**5.1 Lids.** Fit one.", "**EXCEPTIONS:**", "(a) Small tanks.", "|Size|\n|-|\n|4|", "Paint it.")
    assert (found["Small tanks."].clause, found["Small tanks."].exception) == ("5.1", True)
    assert not found["4"].exception
    assert not found["Paint it."].exception
    assert by_text("Exception:", "Small tanks.")["Small tanks."].exception


def test_asides():
    found = by_text(
        "Note 2: Old ones differ.",
        "- Note that it is heavy.",
        "> [!TIP]\n> Lift it.",
        '!!! warning "Note"\n    Stand clear.',
        "**Note** It drips.",
        "# Example",
        "Take 3 m.",
        "# Notes",
        "Weld it.",
    )
    asides = [text for text, context in found.items() if context.aside]
    assert asides == ["Note 2: Old ones differ.", "Lift it.", "Note It drips.", "Example", "Take 3 m."]


def test_header_rows_in_the_body_of_a_pipe_table():
    table = "|Kind|Bore<sup>1</sup>||\n|-|-|-|\n||least|most|\n|soft|4|9|"
    context = by_text("Table 2—Hoses", table)["9"]
    assert (context.table, context.caption, context.column_headers) == ("Table 2", "Hoses", ("Bore", "most"))
    assert context.row == (Neighbour(0, "Kind", "soft"), Neighbour(1, "Bore least", "4"))


def test_a_merged_cell_is_a_neighbour_in_each_of_its_rows():
    table = "<table><tr><th>Kind<th>Bore<tr><td rowspan=2>soft<td>4<tr><td>6</table>"
    assert by_text(table)["6"].row == (Neighbour(0, "Kind", "soft"),)


def test_captions_go_to_their_own_tables():
    first, second = "|a|\n|-|\n|1|", "|a|\n|-|\n|2|"
    for order in [(first, "Table 1: A", second, "Table 2: B"), ("Table 1: A", first, "Table 2: B", second)]:
        found = by_text(*order)
        assert (found["1"].table, found["2"].table) == ("Table 1", "Table 2")
    found = by_text(first, "Table 2: B", second)
    assert (found["1"].table, found["2"].table) == ("", "Table 2")
