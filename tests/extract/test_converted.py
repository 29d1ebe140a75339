"""What a converter leaves in the Markdown that it makes of a PDF."""

from unicodedata import normalize

import pytest

from coherence_ls import readers
from coherence_ls.extract.facts import extract

ENTRIES = "|Preface|ii|\n|---|---|\n|Scope|1|\n|Lifting gear|4|\n|Hooks and slings|4|\n|Inspection|12|\n"


def values(text, name="a.md", language="en"):
    facts = extract(readers.read(name, text), language)
    return [(each.text, each.value.dimension) for found in facts.statements for each in found]


@pytest.mark.parametrize(
    "text",
    [
        f"# Contents\n\n{ENTRIES}",
        f"**Table of Contents**\n\n{ENTRIES}\n{ENTRIES}",
        f"## Contents\n\n###### Preface\n\n{ENTRIES}",
        "# Contents\n\n|Clause|Title|Page|\n|-|-|-|\n|1|Slings of 6 mm|3|\n",
        "# Contents\n\n| |\n|-|\n|Scope of work . . . . 1|\n|Hooks and rings .... 4|\n|Slings of 6 mm ....9|\n",
        "# Contents\n\nSlings of 6 mm ........ 4\n\n- Hooks and rings . . . . . 5\n\n2.1 Tests of slings 14\n",
        "2.1 Tests of slings ........ 14\n",
    ],
    ids=range(7),
)
def test_a_table_of_contents_states_nothing(text):
    assert values(text) == []


def test_contents_in_another_format_and_language():
    rows = "".join(f"<tr><td>Prueba de {name}<td>{page}" for page, name in enumerate(("carga", "freno", "giro"), 3))
    assert values(f"<h1>Índice</h1><table>{rows}</table>", "a.html", "es") == []
    assert len(values(f"<h1>Ensayos</h1><table>{rows}</table>", "a.html", "es")) == 3


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("# Contents\n\n|Part|Quantity|\n|-|-|\n|Hooks|2|\n|Slings|4|\n|Bolts|8|\n", 3),
        ("# Contents\n\n| | |\n|-|-|\n|Hooks|6|\n|Slings|4|\n|Bolts|8|\n", 3),
        ("# Contents\n\n2.1 The number of slings is 14.\n", 1),
        ("# Limits\n\nThe number of slings ........ 14\n", 1),
        (f"# Contents\n\n{ENTRIES}\nThe sling is 6 m long.\n", 1),
    ],
    ids=range(5),
)
def test_what_only_looks_like_one_is_read(text, count):
    assert len(values(text)) == count


@pytest.mark.parametrize("title", ["|**Table 4 Slings**||", "|Table B2 Sli|ngs|"])
def test_the_header_may_stand_under_a_title_row(title):
    table = f"{title}\n|-|-|\n|Sling|Length (m)|\n|Short|2|\n|Long|6|\n"
    assert values(table) == [("2", "length"), ("6", "length")]


def test_a_row_under_a_title_may_be_a_value():
    assert ("red", "colour") in values("|Table 4 Sling||\n|-|-|\n|Colour|red|\n|Length|2 m|\n|Legs|4|\n")


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Slings are tested as set out inparagraphs 3.4 and 3.5, at 20 kN.", ["20 kN"]),
        ("Angle of the legs<br>0 15 30 45 60<br>Limit 20 kN", ["20 kN"]),
        ("The hooks are 10, 20, 30 or 40 mm wide.", ["10, 20, 30 or 40 mm"]),
    ],
)
def test_glued_labels_and_scales_are_no_values(text, found):
    assert [written for written, _ in values(text)] == found


@pytest.mark.parametrize("name", ["a.md", "a.txt", "a.html", "a.tex", "a.rst", "a.adoc"])
def test_accents_that_are_stored_apart_change_nothing(name):
    source = normalize("NFD", "La altura mínima de la grúa será de 2,10 m.\n")
    document = readers.read(name, source)
    [[statement]] = extract(document, "auto").statements
    span = document.span(0, statement.value.start, statement.value.end)
    assert (statement.value.operator, source[span.start : span.end]) == (">=", "2,10 m")


def test_the_colour_codes_of_a_terminal_are_no_metres():
    assert values("The sling is \x1b[31m6 m\x1b[0m long.") == [("6 m", "length")]
