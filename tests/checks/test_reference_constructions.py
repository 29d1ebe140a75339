"""Ways of citing, each with a fault and with sound text that looks like one."""

import pytest

from coherence_ls.readers import read
from tests.checks.test_references import check, checker_of, fixed, manual

DRAINS = """# Yard Guide

## 1 Roof drains

Clear the leaves.

## 2 Floor drains

Lift the grating.

## 3 Winter work

(a) Salt the steps, brush the ramp and wrap the standpipe in hessian.

(b) Empty the hose.

## 4 Summer work

{}
"""
KEYS = "\n## References\n\n- [KILN] The kiln book.\n- [CONE] Cone chart.\n"


@pytest.mark.parametrize(
    ("text", "others", "code", "after_fix"),
    [
        (DRAINS.format("Floor drains are flushed under Section 1."), {}, "wrong-target", "under Section 2."),
        (DRAINS.format('It was so formerly; see Section 1, "Floor drains".'), {}, "wrong-target", "Section 2,"),
        (
            manual('Clear the leaves as in Section 1 of the yard guide, "Winter work".'),
            {"yard": DRAINS.format("Rest.")},
            "wrong-target",
            "Section 3 of",
        ),
        (
            DRAINS.format("Staff salt the steps, wrap the standpipe in hessian and lift it, as Section 2 says."),
            {},
            "wrong-target",
            "as Section 3 says",
        ),
        (manual("Fit flue dampers complying with 4.7 of ISO 7741."), {}, "missing-target", "with 4.2 of"),
        (
            DRAINS.format("(a) Oil the gate.\n\n(b) Mow.\n\n(c) Oil the gate as paragraph (f) of this section says."),
            {},
            "missing-target",
            "paragraph (a) of this",
        ),
    ],
)
def test_a_fault_is_found_and_its_fix_leaves_none(text, others, code, after_fix):
    [finding] = check(text, **others)
    mended = fixed(text, finding.fixes[0])
    assert finding.code == code
    assert after_fix in mended
    assert check(mended, **others) == []


@pytest.mark.parametrize(
    "text",
    [
        DRAINS.format("The drains are cleared under Section 1."),
        DRAINS.format("You will see 2.5 litres run off, or the figure given in 3.5 m of pipe."),
        DRAINS.format("(a) Oil the gate.\n\n(b) Mow after paragraph (a) of this section."),
        manual("Use [KILN] and [CONE], and press [ENTER].", KEYS),
    ],
)
def test_sound_text_is_left_alone(text):
    assert check(text) == []


def test_a_key_of_letters_is_looked_up_where_the_sentence_cites_it():
    [finding] = check(manual("Use [KILN] and [CONE]. Glazes are described in [GLAZE].", KEYS))
    assert finding.message == "[GLAZE] is not in the list of references."


def test_a_missing_folder_is_a_fault_where_the_other_links_are_sound():
    assert check(manual("Read [this](tips/glaze.md).")) == []
    [finding] = check(manual("Read [this](tips/glaze.md) and [that](yard.md)."), yard="# Yard\n")
    assert finding.message == "There is no file tips/glaze.md."


def test_a_rating_that_a_standard_asks_for_needs_no_entry():
    text = manual("Use [1] and [2]. Gloves are ISO 3821 class 2.", "\n## References\n\n1. ISO 7741.\n2. EN 8120.\n")
    assert [finding.code for finding in check(text)] == ["not-listed"]
    files = {"standards/gloves.md": "# Gloves\n\nGloves shall meet ISO 3821.\n", "manual.md": text}
    assert [f.severity for f in checker_of(files).findings("/kiln/manual.md")] == ["hint"]


def test_a_repeal_may_name_the_text_before_its_number():
    law = "# ISO 90:2020 Quays\n\nThis repeals the Rules for the Mooring of Small Craft at Quays, enacted by EN 4410.\n"
    files = {"standards/quays.md": law, "manual.md": "Moor to EN 4410."}
    assert [finding.code for finding in checker_of(files).findings("/kiln/manual.md")] == ["superseded"]


def test_a_renewed_entry_takes_the_new_title():
    text = manual("Use [1].", '\n## References\n\n- [1] EN 5512, "Pottery ovens".\n')
    [finding] = check(text)
    assert '[1] ISO 7741, "Kilns".' in fixed(text, finding.fixes[0])


def test_an_entry_that_is_never_cited_is_marked_to_the_end_of_a_word():
    entry = "Burners, nozzles, regulators and flexible hoses for intermittently fired kilns"
    text = manual("Use [1].", f"\n## References\n\n- [1] ISO 7741, Kilns.\n- [2] {entry}.\n")
    [finding] = check(text)
    assert text[: finding.span.end].endswith("hoses for")


def test_a_heading_keeps_a_spaced_number_whole():
    [heading] = read("a.md", "# SECTION 22 40 00 – SINKS\n").blocks
    assert (heading.label, heading.text) == ("SECTION 22 40 00", "SINKS")


def test_a_sample_of_how_to_write_an_entry_is_no_entry():
    ending = "\n## References\n\n[KILN] The kiln book.\n\nWrite a new entry in this format:\n\n[KEY] Title, year.\n"
    assert check(manual("Use [KILN].", ending)) == []


def test_a_link_by_name_is_wrong_only_if_its_text_names_another_part():
    assert check(DRAINS.format("Floor drains are flushed [like this](#3-winter-work).")) == []
    [finding] = check(DRAINS.format("Flush the [floor drains](#3-winter-work)."))
    assert finding.code == "wrong-target"


def test_labels_of_table_rows_and_those_that_sphinx_makes_are_not_missing():
    table = ".. list-table::\n\n   * .. _cone-six:\n\n     - Six\n     - Orange\n"
    page = "See :ref:`cone-six`, :ref:`genindex`, :ref:`clay:wedging` and :ref:`cone-ten`.\n"
    found = checker_of({"cones.rst": table, "page.rst": page}).findings("/kiln/page.rst")
    assert [finding.message for finding in found] == ['No document has the label "cone-ten".']


def test_a_name_with_an_apostrophe_is_another_document():
    assert check(DRAINS.format("Torques are in Section 6 of the Yard users' handbook.")) == []


def codes(standard, text, name="manual.md"):
    found = checker_of({"standards/rule.md": standard, name: text}).findings(f"/kiln/{name}")
    return [finding.code for finding in found if finding.severity != "hint"]


ACT = "# ISO 90 Quays\n\n" + "".join(f"## Article {n}. Rule\n\nText.\n\n" for n in range(1, 5))


def test_a_standard_that_runs_on_into_its_back_matter_has_no_further_section():
    assert codes(ACT + "## Final provisions\n\nIt applies at once.\n", "See Article 9 of ISO 90.") == ["missing-target"]
    assert codes(ACT, "See Article 9 of ISO 90.") == []


@pytest.mark.parametrize(
    ("cited", "expected"),
    [("Rev. B", ["superseded"]), ("revision C", []), ("Issue 2", []), ("Rev. B, which was withdrawn", [])],
)
def test_an_earlier_revision_of_a_standard_is_superseded(cited, expected):
    assert codes("# QA-12 Gloves\n\nRevision C, May 2020.\n", f"Wear gloves to QA-12 {cited}.") == expected


def test_a_figure_is_missing_where_there_is_no_picture_at_all():
    assert [finding.code for finding in check(manual("The curve is in Figure 3."))] == ["missing-target"]
    assert check(manual("The curve is in Figure 3.\n\n![Curve](curve.png)")) == []


def test_a_word_that_only_one_part_has_points_to_it():
    yard = DRAINS.format("Brush the yard.\n\n## 5 Paths\n\nBrush.\n\n## 6 Sheds\n\nBrush.").replace("Lift", "Brush")
    text = manual("Brush the hessian, as Section 2 of the yard guide says.")
    [finding] = check(text, yard=yard)
    assert "as Section 3 of" in fixed(text, finding.fixes[0])


def test_numbered_footnotes_under_a_heading_of_references_are_entries():
    text = "Fire it [1]_ and cool it [3]_.\n\nReferences\n----------\n\n.. [1] Kilns.\n.. [2] Burners.\n"
    assert sorted(codes("", text, "manual.rst")) == ["never-cited", "not-listed"]


def test_the_name_of_the_product_cites_no_entry():
    ending = "\n## References\n\n- [1] KX-40 Wiring.\n- [2] KX-40 Spares.\n"
    assert [finding.code for finding in check(manual("Wire the KX-40 to [1].", ending))] == ["never-cited"]


@pytest.mark.parametrize(("cited", "expected"), [("second", ["superseded"]), ("fifth", []), ("sixth", [])])
def test_an_edition_may_be_given_as_an_ordinal(cited, expected):
    standard = "# QA-12 Gloves\n\nFifth edition. It follows the second edition.\n"
    assert codes(standard, f"Wear gloves to QA-12, {cited} edition.") == expected


def test_a_far_higher_section_is_missing_where_no_other_document_is_in_sight():
    text = "# Yard\n\n## 1 Gates\n\nOil them.\n\n## 2 Paths\n\nSee Section 7.{}\n"
    [finding] = checker_of({"yard.md": text.format("")}).findings("/kiln/yard.md")
    assert (finding.message, finding.severity) == ("This document has no section 7.", "warning")
    assert not list(checker_of({"yard.md": text.format("\n\nPave to ISO 90.")}).findings("/kiln/yard.md"))


def test_an_annex_is_missing_from_the_file_that_has_all_the_others():
    annexes = "# Annexes\n\n" + "".join(f"## Annex {n}\n\nText.\n\n" for n in (1, 2, 3))
    [finding] = check("Rent is in Annex 1.\n\nKeys are in Annex 2.\n\nPets are in Annex 5.", annexes=annexes)
    assert finding.message == "annexes.md has no annex 5."


def test_a_title_that_the_sentence_spells_out_wins_in_another_series():
    standard = "# QA-12 Yards\n\n## 1 Water\n\n### 1.1 Roof drains\n\nClear.\n\n## 2 Ground\n\n### 2.1 Paths\n\nSalt.\n"
    assert codes(standard, "Roof drains follow Section 2.1 of QA-12.") == ["wrong-target"]
    assert codes(standard, "Roof drains follow Section 1.1 of QA-12.") == []


def test_a_clause_of_a_named_standard_is_compared_with_the_sentence():
    standard = "# QA-12 Yards\n\n## 1 Lighting\n\nFit lamps.\n\n## 2 Fencing\n\nSink posts.\n"
    assert codes(standard, "The fencing meets clause 1 of QA-12.") == ["wrong-target"]
    assert codes(standard, "The fencing meets clause 2 of QA-12.") == []


def test_an_untitled_clause_that_says_nothing_of_the_sentence_is_wrong():
    clauses = "1.1 Gates shall be locked at dusk.\n\n1.2 Hydrants shall be flushed.\n\n1.3 Lamps shall face down.\n"
    standard = f"# QA-12 Yards\n\n## 1 Upkeep\n\n{clauses}"
    assert codes(standard, "The hydrants are flushed as clause 1.3 of QA-12 requires.") == ["wrong-target"]
    assert codes(standard, "The hydrants are flushed as clause 1.2 of QA-12 requires.") == []


def test_a_denied_replacement_is_no_history():
    standard = "# QA 12:2024 Yards\n\nThis edition replaces QA 12:2018.\n"
    assert codes(standard, "This note does not replace QA 12:2018.") == ["superseded"]
    assert codes(standard, "This note replaces QA 12:2018.") == []


@pytest.mark.parametrize("number", range(20, 28))
def test_a_successor_with_two_designations_is_named_by_the_fuller(number):
    files = {
        f"standards/iso-{number}.md": f"# ISO {number}-1 Yards\n\nThis edition replaces ISO 11.\n",
        "yard.md": "Pave to ISO 11.",
    }
    [finding] = checker_of(files).findings("/kiln/yard.md")
    assert finding.message == f"ISO 11 has been replaced by ISO {number}-1."


@pytest.mark.parametrize(("heading", "codes"), [("Repeals", ["superseded"]), ("Worked example", [])])
def test_a_standard_may_name_what_it_replaces_at_its_end(heading, codes):
    rules = (
        "# ISO 7800:2022 Glazes\n\n" + "Stir the glaze.\n\n" * 90 + f"## {heading}\n\nThis standard replaces EN 6630.\n"
    )
    assert [found.code for found in check(manual("Glazes follow EN 6630."), **{"standards/glazes": rules})] == codes


@pytest.mark.parametrize(("number", "codes"), [("1.36", []), ("1.3", ["missing-target"])])
def test_a_number_far_past_a_documents_own_is_the_standards(number, codes):
    rules = "# Glazes\n\n" + "".join(f"1.{step} Stir the glaze.\n\n" for step in range(1, 40))
    text = f"# Notes\n\n## 1 Work\n\n### 1.1 Doors\n\nShut them (paragraph {number}).\n\n### 1.2 Fans\n\n## 2 Rest\n"
    assert [found.code for found in check(text, **{"standards/glazes": rules})] == codes
