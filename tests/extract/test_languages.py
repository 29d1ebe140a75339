"""Every language has the same data, and each document is read in its own."""

import pytest

from coherence_ls import knowledge
from coherence_ls.extract.attributes.vocabulary import vocabulary
from coherence_ls.extract.language import DEFAULT, detect
from coherence_ls.readers import read

OTHERS = [language for language in knowledge.languages() if language != DEFAULT]
# The keys of these tables are a language's own words, marks or choice of units.
OWN_KEYS = {
    "cardinals", "scales", "fractions", "occasions", "period_adverbs", "prefixes", "powers_before", "powers_after",
    "forms", "spellings",
}  # fmt: skip
SPANISH = "El caudal de la bomba se mide en la salida, con el filtro limpio.\n\n"
ENGLISH = "The flow of the pump is measured at the outlet, with a clean filter.\n\n"


def files(language):
    return sorted(path.name for path in (knowledge.RULES / language).iterdir())


def keys(table, path=""):
    for key, value in table.items():
        yield f"{path}{key}: {type(value).__name__}"
        if isinstance(value, dict) and key not in OWN_KEYS and (path, key) != ("units.toml ", "names"):
            yield from keys(value, f"{path}{key}.")


@pytest.mark.parametrize("language", OTHERS)
def test_a_language_has_the_same_files(language):
    assert files(language) == files(DEFAULT)


@pytest.mark.parametrize("language", OTHERS)
@pytest.mark.parametrize("name", [name for name in files(DEFAULT) if name.endswith(".toml")])
def test_a_file_has_the_same_keys(language, name):
    own, usual = (set(keys(knowledge.table(f"{each}/{name}"), f"{name} ")) for each in (language, DEFAULT))
    assert own == usual


@pytest.mark.parametrize("language", OTHERS)
def test_properties_differ_only_in_their_words(language):
    own, usual = (
        {name: entry | {"nouns": (), "cues": ()} for name, entry in knowledge.table(f"{each}/properties.toml").items()}
        for each in (language, DEFAULT)
    )
    assert own == usual


@pytest.mark.parametrize("language", OTHERS)
def test_attributes_have_the_shared_names(language):
    usual = vocabulary(DEFAULT).spellings
    for dimension, names in vocabulary(language).spellings.items():
        assert names.keys() <= usual[dimension].keys()


@pytest.mark.parametrize(
    ("text", "language"),
    [
        (SPANISH, "es"),
        (ENGLISH, "en"),
        ("", "en"),
        ("# Las Vegas, Los Angeles\n", "en"),
        (ENGLISH.strip() * 40 + "\n\n" + SPANISH * 12, "es"),  # an abstract in English
        (f"```\n{ENGLISH * 9}```\n\n{SPANISH}", "es"),
        (ENGLISH * 70 + SPANISH * 500, "en"),  # text far down changes nothing
    ],
    ids=range(7),
)
def test_detection(text, language):
    assert detect(read("a.md", text)) == language


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("La rampa mide 1,5 m.", "es"),
        ("El cable es rojo.", "es"),
        ("Altura mínima: 2,10 m", "es"),
        ("- Ancho de puerta: 80 cm", "es"),
        ("# INSTALACIÓN\n\nPotencia: 4.500 W", "es"),
        ("|Equipo|Peso|Velocidad|\n|-|-|-|\n|Grúa|1.200 kg|2 m/s|", "es"),
        ("Radio: 868 MHz", "en"),
        ("De facto limit: 1,200 mm", "en"),
        ("- EN 81\n- EN 115\n- EN 1090", "en"),
        ("Cruz et al. 2019, Vega et al. 2020", "en"),
        ("|Site|Load|\n|-|-|\n|El Paso|1,200 kW|\n|Rio de Janeiro|900 kW|\n|La Paz|1,100 kW|", "en"),
    ],
)
def test_a_few_words_suffice(text, language):
    assert detect(read("a.md", text)) == language


def test_the_language_holds_while_a_quotation_is_typed():
    assert {detect(read("a.md", SPANISH * 3 + ENGLISH[:end])) for end in range(len(ENGLISH))} == {"es"}
