import pytest

from coherence_ls.extract.attributes import compatible, find_attributes, spell


def only(text, language):
    (attribute,) = find_attributes(text, language)
    return attribute


@pytest.mark.parametrize(
    ("language", "one", "other", "fix"),
    [
        ("en", "Use unlined gloves.", "Gloves shall be lined.", "lined"),
        ("en", "Fit a sealed bearing.", "The bearing is non-sealed.", "unsealed"),
        ("en", "It has a cordless drill.", "The drill is corded.", "corded"),
        ("en", "The tray is of the vented pattern.", "Provide non-ventilating trays.", "unventilated"),
        ("en", "Fit a clear lid.", "The lid is dark blue.", "blue"),
        ("en", "The kerb is precast concrete and is heavy.", "Kerbs are built of granite.", "granite"),
        ("en", "A badge is optional there.", "A badge is mandatory here, too.", "mandatory"),
        ("en", "Create a Btrfs volume.", "The volume is formatted as ZFS.", "ZFS"),
        ("en", "The agent opens a UDP socket.", "The agent uses TCP.", "TCP"),
        ("en", "Lock the bypass open.", "The bypass shall be locked closed.", "closed"),
        ("en", "The chiller uses R410A.", "Refrigerant: R-32", "R-32"),
        ("en", "The pump starts in boost mode.", "The pump shall be in the Eco mode at first.", "Eco"),
        ("es", "Se colocará una bandeja perforada.", "La bandeja va con chapa sin perforar.", "sin perforar"),
        ("es", "El suelo será antideslizante.", "El suelo es deslizante.", "deslizante"),
        ("es", "El horno funciona con butano.", "El horno usa propano.", "propano"),
        ("es", "La bomba arranca en modo turbo.", "La bomba queda en modo reposo.", "reposo"),
    ],
)
def test_rivals_conflict(language, one, other, fix):
    stated, reference = only(one, language), only(other, language)
    assert not compatible(stated, reference)
    assert spell(reference, one[stated.start : stated.end], language) == fix


@pytest.mark.parametrize(
    "text",
    [
        "The fitter sealed the box.",
        "The box is sealed by the fitter.",
        "Unlined ducts need more care.",
        "It has a clear width to suit.",
        "In standby mode, the lamp blinks.",
        "The pump stays in the same mode.",
    ],
)
def test_a_verb_or_a_circumstance_is_no_attribute(text):
    assert find_attributes(text, "en") == []
