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
        ("The hatch is hinged. It weighs 12 kg.", ["mass of hatch"]),
        ("# Hatch\n\nWidth: 600 mm", ["width of hatch"]),
        ("The space behind it is 600 mm deep.", ["depth of space"]),
        ("| Part | Mass (kg) |\n|---|---|\n| Hatch | 12 |", ["Hatch, Mass (kg)"]),
        ("| No. | Part | Spare bolts |\n|---|---|---|\n| 2.1 | Hatch | 4 |", ["Hatch, Spare bolts"]),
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
    ],
)
def test_an_operator_reaches_beyond_its_phrase(text, operators):
    assert [statement.value.operator for statement in statements(text)] == operators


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
