import json

import pytest

from coherence_ls.expert.feedback import Feedback, Opinion, Passage
from coherence_ls.project.config import find_config
from coherence_ls.project.project import Project
from tests.cli.running import run

STABLES = """\
# Stables

## 4.1 Stall doors

A stall door shall be 2.2 m high. The width of a stall door shall be at least 1.2 m.

## 4.2 Aisles

An aisle shall be at least 3 m wide.

The height of an aisle shall be at least 2.8 m.

## 4.3 Troughs

Troughs are made by many firms, and should be cleaned with care.

Troughs shall be cleaned every 7 days.

## 4.4 Paddocks

| Horses | Area (m²) |
|---|---|
| 1 to 4 | 800 |
| 5 to 12 | 2000 |

## 4.5 Bedding

Straw has a dry matter content (DMC).

The DMC shall be at least 85 %.
"""
CUADRAS = """\
# Cuadras

## 2.1 Pasillos

La anchura del pasillo será como mínimo de 3 m.

La iluminación del pasillo será de 100 lux.
"""


@pytest.fixture
def root(write, monkeypatch):
    root = write({"standards/stables.md": STABLES, "standards/cuadras.md": CUADRAS})
    monkeypatch.chdir(root)
    return root


def answers(question):
    return json.loads(run("ask", question, "--format", "json").stdout)["answers"]


@pytest.mark.parametrize(
    ("question", "clause", "value"),
    [
        ("How wide must an aisle be?", "4.2 Aisles", ">= 3 m"),
        ("how tall is an aisle", "4.2 Aisles", ">= 2.8 m"),
        ("how wide is a stall door?", "4.1 Stall doors", ">= 1.2 m"),
        ("How often do we clean the troughs?", "4.3 Troughs", "every 7 days"),
        ("minimum widht of an ailse", "4.2 Aisles", ">= 3 m"),
        ("paddock area for 9 horses", "4.4 Paddocks", "2000 m²"),
        ("minimum dry matter content", "4.5 Bedding", ">= 85 %"),
        ("¿Qué ancho debe tener el pasillo?", "2.1 Pasillos", ">= 3 m"),
        ("cuanta iluminacion en un pasillo", "2.1 Pasillos", "100 lux"),
    ],
)
def test_the_first_answer(root, question, clause, value):
    first = answers(question)[0]
    assert first["clause"] == clause
    assert first["value"].endswith(value.removeprefix("every "))


def test_an_answer_has_its_place_and_they_come_best_first(root):
    found = answers("How wide must an aisle be?")
    assert found[0]["file"] == "standards/stables.md"
    assert found[0]["range"] == {"start": {"line": 9, "column": 1}, "end": {"line": 9, "column": 37}}
    certainties = [answer["certainty"] for answer in found]
    assert certainties == sorted(certainties, reverse=True)
    assert answers("How wide must an aisle be?") == found  # from the cache


@pytest.mark.parametrize("question", ["How wide must a runway for gliders be?", "what is it?", "???", "9" * 400])
def test_nothing_fits(root, question):
    result = run("ask", question)
    assert (result.exit_code, result.stdout) == (1, "Nothing fits that question in the 2 files of this project.\n")


def test_text_shows_clause_value_and_place(root):
    result = run("ask", "how", "wide", "is", "an", "aisle")
    assert result.exit_code == 0
    assert result.stdout.startswith("4.2 Aisles: >= 3 m (certainty 0.")
    assert "standards/stables.md:9:1\n  > An aisle shall be at least 3 m wide." in result.stdout


def test_a_team_can_give_a_clause_a_word(root):
    assert answers("manger") == []
    (root / "coherence.toml").write_text('[ask.clauses."4.3"]\nmanger = 1.0\n')
    assert answers("mangers")[0]["clause"] == "4.3 Troughs"


@pytest.mark.parametrize(("word", "clause"), [("straw", "4.3 Troughs"), ("trough", "4.5 Bedding")])
def test_a_team_can_say_how_much_a_word_tells(root, word, clause):
    (root / "coherence.toml").write_text(f"[ask.words]\n{word} = 0\n")
    assert answers("straw trough")[0]["clause"] == clause
    assert answers(word) == []


def test_a_weight_out_of_range_is_refused(root):
    (root / "coherence.toml").write_text("[ask.words]\nstraw = 7\n")
    result = run("ask", "straw")
    assert result.exit_code == 2
    assert "ask.words" in result.stderr


def test_a_standard_goes_before_a_document_that_repeats_it(root):
    (root / "a.md").write_text(STABLES, encoding="utf-8")
    assert [answer["file"] for answer in answers("How wide is an aisle?")[:2]] == ["standards/stables.md", "a.md"]


def test_a_synonym_taught_by_feedback_counts(root):
    assert answers("manger") == []
    same = Feedback.on(Passage("a.md", "manger"), Passage("a.md", "trough"), Opinion.SAME)
    Project(find_config(root, root)).expert.tell(same)
    assert answers("manger")[0]["clause"] == "4.3 Troughs"


def test_an_everyday_word_finds_the_formal_one(root):
    assert answers("washing")[0]["clause"] == "4.3 Troughs"


def test_a_measure_goes_before_a_bare_number(root):
    (root / "standards/halters.md").write_text(
        "# Tack\n\nThe halter size shall be 4.\n\nThe halter size shall be 60 cm.\n"
    )
    assert answers("How big is a halter?")[0]["value"].endswith("60 cm")


@pytest.mark.parametrize(
    "section",
    [
        "Tack is stored dry.\n\nSaddles are oiled indoors.\n\nSaddles shall be oiled indoors.",
        "Saddles shall be oiled indoors.\n\nSaddles should be oiled.",
    ],
)
def test_a_question_for_no_value_gets_the_main_rule(root, section):
    (root / "standards/tack.md").write_text(f"# Tack\n\n{section}\n")
    assert answers("Where are saddles oiled?")[0]["text"] == "Saddles shall be oiled indoors."
