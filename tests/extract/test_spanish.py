"""Spanish wording, read by the same code as English."""

import pytest

from coherence_ls.extract.attributes import find_attributes, spell
from coherence_ls.extract.facts import extract
from coherence_ls.extract.lexicon import lexicon
from coherence_ls.extract.quantities import find_quantities, rewrite
from coherence_ls.model.statement import Force
from coherence_ls.readers import read


def quantities(text):
    return [
        " ".join([each.operator.value, *(f"{amount.number:.10g} {amount.unit}".strip() for amount in each.amounts)])
        for each in find_quantities(text, "es")
    ]


def statements(text):
    return [each for block in extract(read("a.md", text), "es").statements for each in block]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Pesa 4.500 kg", "= 4500 kg"),
        ("Caben 1.250.000 litros", "= 1250000 L"),
        ("Mide 1.200,5 m", "= 1200.5 m"),
        ("Mide 2.5 m", "= 2.5 m"),
        ("Se debe evitar que supere los 60 °C", "<= 60 °C"),
        ("Será al menos de 9,5 mm", ">= 9.5 mm"),
        ("Tendrá una huella mínima de 15 cm", ">= 15 cm"),
        ("3.º Se pondrán arquetas como máximo cada 40 m", "<= 40 m"),
        ("La merma es del 0,5 por 100", "= 0.5 %"),
        ("Dura treinta y dos días", "= 32 d"),
        ("Dura dos horas y media", "= 2.5 h"),
        ("Dura media hora", "= 0.5 h"),
        ("Queda a un metro", "= 1 m"),
        ("Ocupa doscientos metros cuadrados", "= 200 m²"),
        ("El paso no será inferior a 2 m", ">= 2 m"),
        ("El paso no podrá ser en ningún caso menor de 2 m", ">= 2 m"),
        ("El paso será, como mínimo, de 2 m", ">= 2 m"),
        ("El paso tendrá 2 m de ancho como mínimo", ">= 2 m"),
        ("El paso tendrá al menos una anchura libre de 2 m", ">= 2 m"),
        ("La altura mínima sobre el suelo será de 2 m", ">= 2 m"),
        ("Se deja un mínimo de 2 m", ">= 2 m"),
        ("Se calienta hasta un valor mayor o igual a 60 °C", ">= 60 °C"),
        ("La sala estará al menos a 5 °C", ">= 5 °C"),
        ("El error será menor o igual que 3 %", "<= 3 %"),
        ("La carga no superará los 40 kg", "<= 40 kg"),
        ("En ningún estante habrá más de 40 kg", "<= 40 kg"),
        ("Con carga máxima el consumo es de 3 kW", "= 3 kW"),
        ("La parte superior queda a 3 m", "= 3 m"),
        ("Estará entre 12 y 16 °C", "range 12 °C 16 °C"),
        ("La humedad estará entre el 40 % y el 60 %", "range 40 % 60 %"),
        ("Se revisa al menos una vez al año", "<= 1 yr"),
        ("Se revisa dos veces al año", "= 0.5 yr"),
    ],
)
def test_quantities(text, expected):
    assert quantities(text) == [expected]


@pytest.mark.parametrize(
    "text",
    [
        "Se monta dentro de un armario con un grado de protección alto",
        "Hay un cuarto de baño y una línea de media tensión",
        "Véase el apartado 5.2 y la norma UNE-EN 12.345",
        "Se firmó el 2 de agosto de 2019",
    ],
)
def test_what_is_no_quantity(text):
    assert quantities(text) == []


@pytest.mark.parametrize(
    ("text", "base", "expected"),
    [
        ("0,8 m", 1.25, "1,25 m"),
        ("1.500 kg", 12000, "12.000 kg"),
        ("2.5 m", 3.5, "3.5 m"),
        ("un metro", 32, "treinta y dos metros"),
    ],
)
def test_a_number_is_rewritten_as_it_was_written(text, base, expected):
    assert rewrite(text, find_quantities(text, "es")[0].amounts[0], base, "es") == expected


@pytest.mark.parametrize(
    ("wanted", "like", "expected"),
    [("rojo", "blancas", "rojas"), ("azul", "Negros", "Azules"), ("verde", "roja", "verde")],
)
def test_an_attribute_agrees_with_the_one_it_replaces(wanted, like, expected):
    assert spell(find_attributes(f"Es {wanted}", "es")[0], like, "es") == expected


@pytest.mark.parametrize(
    ("text", "subject", "measured"),
    [
        ("En cada planta se instalará una escalera de 90 cm de ancho.", "escalera", "width"),
        ("El diámetro interior del tubo será de 50 mm.", "tubo", "diameter"),
        ("La repisa quedará a 40 cm de la pared.", "repisa", ""),
        ("Los pasillos tendrán 2 m de ancho, y las puertas, 1 m.", "puerta", "width"),
        ("El peso será de 9 kg y la altura del carro, medida en vacío, será de 1 m.", "carro", "height"),
    ],
)
def test_the_subject_begins_with_its_head(text, subject, measured):
    term = statements(text)[-1].term
    assert (term.subjects[0][0], term.property) == (lexicon("es").stem(subject), measured)


@pytest.mark.parametrize(
    ("text", "force"),
    [
        ("La rampa medirá 3 m.", Force.REQUIREMENT),
        ("La rampa mide 3 m.", Force.FACT),
        ("Se recomienda una rampa de 3 m.", Force.RECOMMENDATION),
        ("La rampa era de 3 m.", Force.FORMER),
        ("Las rampas de más de 3 m llevarán pasamanos.", Force.CONDITION),
        ("Se pondrá pasamanos siempre que la rampa mida 3 m.", Force.CONDITION),
    ],
)
def test_force(text, force):
    assert statements(text)[0].force is force


def test_gender_and_number_share_a_stem():
    assert len({lexicon("es").stem(word) for word in ("alto", "alta", "altos", "altas")}) == 1


@pytest.mark.parametrize(
    ("text", "force"),
    [
        ("La temperatura de las salas donde se guarden cuadros estará entre 14 y 25 ºC.", Force.REQUIREMENT),
        ("Las escalas que tengan una altura superior a 4 metros dispondrán de jaula.", Force.CONDITION),
    ],
)
def test_the_main_verb_may_follow_a_clause_without_a_comma(text, force):
    assert [each.force for each in statements(text)] == [force]


def test_a_denied_adjective_is_another_word():
    plain, denied = (statements(f"Los locales {word} miden 3 m.")[0] for word in ("habitables", "no habitables"))
    assert plain.term.subjects != denied.term.subjects
