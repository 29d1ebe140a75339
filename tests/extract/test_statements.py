import pytest
from hypothesis import given
from hypothesis import strategies as st

from coherence_ls.extract.facts import extract
from coherence_ls.readers import read


def statements(text):
    return [statement for block in extract(read("a.md", text), "en").statements for statement in block]


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("The clear width of the hatch is 600 mm.", ["clear width of hatch"]),
        ("The hatch is 600 mm wide and 900 mm high.", ["width of hatch", "height of hatch"]),
        ("The hatch is 600 mm wide and the gate is 900 mm.", ["width of hatch", "width of gate"]),
        ("The pump feeds a cistern with a capacity of 20 m³.", ["capacity of cistern"]),
        ("Under-floor clearance at the door is 40 mm.", ["under-floor clearance at door"]),
        ("The hatch is hinged. It weighs 12 kg.", ["mass of hatch"]),
        ("# Hatch\n\nWidth: 600 mm", ["width of hatch"]),
        ("The space behind it is 600 mm deep.", ["depth of space"]),
        ("| Part | Mass (kg) |\n|---|---|\n| Hatch | 12 |", ["Hatch, Mass (kg)"]),
        ("| No. | Part | Spare bolts |\n|---|---|---|\n| 2.1 | Hatch | 4 |", ["Hatch, Spare bolts"]),
        ("The fitter shall ensure that the hatch shall be 600 mm wide.", ["width of hatch"]),
        ("The hatch is hung so that its sill is 40 mm high.", ["height of sill of hatch"]),
        ("The gap between the hatch and the frame shall be 4 mm.", ["gap between hatch and frame"]),
        ("The width of the hatch is 600 mm and its height is 900 mm.", ["width of hatch", "height of hatch"]),
        ("The hatch is 900 mm above the finished floor.", ["height of hatch above finished floor"]),
        ("The hatch shall be within 2 m of the ladder.", ["distance of hatch"]),
        ("We fit two hatches, each 600 mm wide.", ["hatches", "width of hatches"]),
        ("The tanks stand outside. Each holds 12 m³.", ["volume of tanks"]),
        ("Warning: the hatch weighs 12 kg.", ["mass of hatch"]),
    ],
)
def test_the_term_is_named(text, labels):
    assert [statement.term.label for statement in statements(text)] == labels


@pytest.mark.parametrize(
    ("text", "forces"),
    [
        ("The gap shall be 5 mm.", ["requirement"]),
        ("The gap should be 5 mm.", ["recommendation"]),
        ("By default the gap is 5 mm.", ["default"]),
        ("The gap was 5 mm.", ["former"]),
        ("The measured gap was 5 mm.", ["fact"]),
        ("The gap is 5 mm, down from 8 mm.", ["fact", "former"]),
        ("For example, the gap is 5 mm.", ["example"]),
        ("For loads over 5 kN, the gap shall be 8 mm.", ["condition", "requirement"]),
        ("A gap of at least 5 mm shall be left.", ["requirement"]),
        ("The gap shall be 5 mm, except that it may be reduced to 3 mm at corners.", ["requirement", "exception"]),
        ("Except at corners, the gap shall be 5 mm.", ["requirement"]),
        ("No one may enter unless the oxygen level is at least 19.5%.", ["requirement"]),
        ("The rope is no longer than 5 m.", ["fact"]),
        ("The rope is no longer 5 m.", ["former"]),
        ("The rope is at most 5 years old.", ["fact"]),
        ("The rope is not red.", ["fact"]),
        ("Ropes are scrapped 5 years after they were made.", ["fact"]),
        ("# Changes\n\nThe gap is 5 mm.", ["former"]),
        ("# Changes from the first edition\n\nThe gap is 5 mm.", ["former"]),
        ("# Oil changes\n\nThe sump holds 5 L.", ["fact"]),
        ("| Test | Sample volume |\n|---|---|\n| Salt | 5 mL |", ["fact"]),
        ("All bolts, except anchors, shall bear 5 kN.", ["requirement"]),
        ("Hand tools (e.g. drills) shall run on 24 V.", ["requirement"]),
        ("Ropes thinner than 9 mm shall not be used.", ["requirement"]),
        ("Only ropes at least 9 mm thick may be used.", ["fact"]),
        ("Two of the ropes are spares.", ["condition"]),
        ("Hoisting shall stop in winds above 15 m/s.", ["condition"]),
        ("The hopper shall hold 2 kg for each 24 hours.", ["requirement", "condition"]),
        ("The sieve shall trap any stone of 5 mm or more.", ["condition"]),
        ("The input shall accept any voltage up to 5 V.", ["requirement"]),
        ("Wait until all 8 burners are lit.", ["fact"]),
        ("Purge the line until the gas is below 0.4%.", ["requirement"]),
        ("| Vat | Used for |\n|---|---|\n| North | Cotton |", ["condition"]),
        ("The pump stops when the tank is at its capacity of 400 L.", ["fact"]),
        ("Wait until 8 burners are lit.", ["condition"]),
        ("With a reach of 9 m, the crane serves both bays.", ["fact"]),
        ("With a reach of 9 m, the crane shall be guyed.", ["condition"]),
        ("The pump, rated at 5 kW, fills the tank.", ["fact"]),
    ],
)
def test_force(text, forces):
    assert [statement.force for statement in statements(text)] == forces


@pytest.mark.parametrize(
    ("text", "operators"),
    [
        ("The gap shall be at least 5 mm indoors and 8 mm outdoors.", [">=", ">="]),
        ("The gap shall be at least:\n\n- 5 mm indoors;\n- 8 mm outdoors.", [">=", ">="]),
        ("The following loads shall not be exceeded:\n\n| Shelf | Load |\n|---|---|\n| Top | 20 kg |", ["<="]),
        ("No person may fly a kite:\n\n- at a height of more than 60 m.", ["<="]),
        ("The server rejects uploads larger than 5 MB.", ["<="]),
        ("Ropes that are thinner than 9 mm shall not be used.", [">="]),
        ("Do not use a rope that is thinner than 9 mm.", [">="]),
        ("It shall not be used in ducts that are wider than 300 mm.", [">"]),
        ("A kiln shall not be built:\n\n- within 5 m of a hedge.", [">"]),
        ("The hook shall withstand loads of up to 5 kN.", [">="]),
        ("The hook withstands loads of up to 5 kN.", ["<="]),
        ("A level of 45 dB shall not be exceeded.", ["<="]),
        ("The minimum area of a room that is heated shall be 7 m².", [">="]),
        ("It has a maximum load on the beam of 5 kN.", ["<="]),
        ("Maximum current: 2 A at 25 °C", ["<=", "="]),
        ("A shed that is not a store has more than 4 doors.", [">"]),
    ],
)
def test_an_operator_reaches_beyond_its_phrase(text, operators):
    assert [statement.value.operator for statement in statements(text)] == operators


@pytest.mark.parametrize(
    ("text", "days"),
    [("once a fortnight", 14), ("every other day", 2), ("semi-annually", 182.625), ("on a weekly basis", 7)],
)
def test_an_interval_in_a_set_phrase(text, days):
    (statement,) = statements(f"Filters are changed {text}.")
    assert (statement.text, statement.term.property) == (text, "interval")
    assert statement.quantity.amounts[0].base == days * 86400


def test_a_fall_below_a_level_is_no_change():
    levels = statements("The temperature shall not fall below 5 °C. The temperature falls 5 °C.")
    assert [statement.term.property for statement in levels] == ["temperature", "change"]


def test_a_possessive_takes_its_owner_from_the_sentence_before():
    (statement,) = statements("The kiln stands outside. Its door is 600 mm wide.")
    assert "kiln" in statement.term.owner


VOCABULARY = "the a gap of is shall be not and , ; ( ) : if it 5 mm 8 m red wide set at least - | PX-10 ."
WORDS = [*VOCABULARY.split(), "\n"]


@given(st.lists(st.sampled_from(WORDS), max_size=30))
def test_any_jumble_is_read_and_each_value_stands_where_it_is_said_to(words):
    facts = extract(read("a.md", " ".join(words)), "en")
    for block, found in zip(facts.document.blocks, facts.statements, strict=True):
        for statement in found:
            assert block.text[statement.value.start : statement.value.end] == statement.text


def test_a_participle_after_a_possession_speaks_of_it():
    [statement] = statements("The kiln has shelves, made of steel tube.")
    assert statement.term.subjects == (("shelv",),)


def test_a_test_that_passes_from_a_value_upward_states_a_limit():
    [statement] = statements("Anything from 3 seconds upward passes.")
    assert (statement.force, statement.value.operator) == ("fact", ">=")


def test_a_ban_that_leads_into_a_list_sets_the_opposite_limit():
    [found] = statements("No driver may drive if the total time will exceed:\n\n- 60 hours")
    assert found.quantity.operator == "<="


@pytest.mark.parametrize(("named", "operator"), [("Table 2", ">="), ("Table 2.1", "=")])
def test_a_table_takes_its_operator_from_the_sentence_that_names_it(named, operator):
    rule = f"Depths shall be not less than the values in {named}.\n\nFrost is common."
    [found] = statements(f"{rule}\n\nTable 2: Depth\n\n| Soil | Depth |\n|--|--|\n| Soft | 900 mm |")
    assert found.quantity.operator == operator


@pytest.mark.parametrize("mention", ["Table 2 applies to houses.", "Table 2 is based on the maximum frost."])
def test_a_far_mention_of_a_table_leaves_its_lead_in_in_force(mention):
    table = "Table 2: Depth\n\n| Soil | Depth |\n|--|--|\n| Soft | 900 mm |"
    [found] = statements(f"{mention}\n\nFootings shall have at least these depths:\n\n{table}")
    assert found.quantity.operator == ">="


@pytest.mark.parametrize(("verb", "operator"), [("use", "<="), ("remove", ">")])
def test_only_a_ban_on_choosing_a_thing_sets_a_limit(verb, operator):
    [found] = statements(f"Do not {verb} a guard that is higher than 2 m.")
    assert found.quantity.operator == operator


def test_a_subject_that_is_only_a_property_lends_nothing():
    found = statements("The length of each of them is 3 m, and the width is 2 m.")
    assert [each.term.property for each in found] == ["length", "width"]


@pytest.mark.parametrize(("heading", "force"), [("Changes in 2.0", "former"), ("Air changes", "fact")])
def test_a_heading_that_opens_a_history(heading, force):
    [found] = statements(f"## {heading}\n\nThe timeout is 30 seconds.")
    assert found.force == force
