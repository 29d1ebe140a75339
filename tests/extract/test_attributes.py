import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from coherence_ls.extract.attributes import as_requirement, compatible, find_attributes, spell
from coherence_ls.extract.attributes.vocabulary import items, vocabulary
from coherence_ls.knowledge import table


def only(text):
    (attribute,) = find_attributes(text, "en")
    return attribute


@pytest.mark.parametrize(
    ("text", "written", "meaning"),
    [
        ("The lever is red.", "red", "colour = red"),
        ("Fit a gray cover.", "gray", "colour = grey"),
        ("The lever shall not be red.", "red", "colour != red"),
        ("The lever isn't red.", "red", "colour != red"),
        ("It is neither red nor blue.", "red nor blue", "colour != red|blue"),
        ("Flags are red, orange or pink.", "red, orange or pink", "colour = red|orange|pink"),
        ("The sleeve is yellow/green.", "yellow/green", "colour = green+yellow"),
        ("The rod is copper-clad steel.", "steel", "material = steel"),
        ("Trays are made of stainless steel.", "stainless steel", "material = stainless steel"),
        ("The weight is made of lead.", "lead", "material = lead"),
        ("Use lead-free solder.", "lead-free", "material != lead"),
        ("Use a non-metallic scraper.", "non-metallic", "material != metal"),
        ("Aluminum ladders shall not be used.", "Aluminum", "material != aluminium"),
        ("The mat is non-conductive.", "non-conductive", "material != conductive"),
        ("Tracing is switched off by default.", "switched off", "enablement = disabled"),
        ("Tracing: on", "on", "enablement = enabled"),
        ("Optional", "Optional", "obligation = optional"),
        ("The contact is normally open.", "normally open", "rest-position = normally open"),
        ("Lengths are sent in network byte order.", "network byte order", "byte-order = big-endian"),
        ("Images are hashed with SHA256.", "SHA256", "hash = SHA-256"),
        ("Peers must not use MD5.", "MD5", "hash != MD5"),
        ("The box is rated IP 54.", "IP 54", "ingress-protection = 54"),
        ("The box is at least IPX4.", "IPX4", "ingress-protection >= X4"),
        ("The box shall not be less than IK08.", "IK08", "impact-protection >= 08"),
        ("Use TLSv1.2 or later.", "TLSv1.2", "tls-version >= 1.2"),
        ("Use TLS version 1.2 or 1.3.", "TLS version 1.2 or 1.3", "tls-version = 1.2|1.3"),
        ("Fit an IP67-rated gland.", "IP67", "ingress-protection = 67"),
        ("It is a Class II tool.", "Class II", "class = 2"),
        ("It is a Class V tool.", "Class V", "class = 5"),
        ("Bolts are grade 8.8.", "grade 8.8", "grade = 8.8"),
        ("The file system is ext4.", "ext4", "file-system = ext4"),
        ("The file system is not HFS.", "HFS", "name != HFS"),
        ("The pole is nonconductive.", "nonconductive", "material != conductive"),
        ("Echo must be disabled on every port.", "disabled", "enablement = disabled"),
        ("Leave the heater disabled.", "disabled", "enablement = disabled"),
        ("The flap moves to the closed (safe) position.", "closed", "openness = closed"),
        ("Fit a flap that is closed when the fan stops.", "closed", "openness = closed"),
        ("It is not less than 2 m wide and painted blue.", "blue", "colour = blue"),
        ("Reject any tag that is not blue.", "blue", "colour = blue"),
        ("The site conforms to level AA.", "level AA", "level = AA"),
        ("Keys lie on NIST P-384.", "P-384", "curve = P-384"),
        ("The card is formatted as JFFS2.", "JFFS2", "name = JFFS2"),
        ("Host: Debian 12", "Debian 12", "name = Debian 12"),
    ],
)
def test_reads(text, written, meaning):
    found = only(text)
    assert text[found.start : found.end] == written
    assert f"{found.dimension} {found.operator} {'|'.join(found.names)}" == meaning


@pytest.mark.parametrize(
    "text",
    [
        "Open the valve.",
        "The sign is on the wall.",
        "Cut the red tape.",
        "The area is in square metres.",
        "The lead time covers one round trip.",
        "If the lid is open, stop.",
        "Do not press the red button.",
        "The lever need not be red.",
        "Is the lever red?",
        "Tracing can be enabled or disabled.",
        "The form is signed by the owner.",
        "Ask Mr Brown.",
        "Green Street",
        "Name the port it is sent on.",
        "The count is N.",
        "Tracing can be disabled.",
        "Replace any seal that is black.",
        "Part 2: Fittings",
        "Set the class 8-bit field.",
        "Edit the settings in config.json.",
        "The TCP header comes first.",
        "Versions older than TLS 1.2 are rare.",
        "What Is New",
        "The canteen is on level 2.",
        "In the open position, it rattles.",
        "Count each tag that is not blue.",
        "Issued: March 2021",
        "Author: Maintenance",
        "Owner: TBD",
        "Note: Fragile",
        "",
    ],
)
def test_ignores(text):
    assert find_attributes(text, "en") == []


def test_reads_only_the_sentence_and_counts_in_the_text():
    text = "It is not blue. İt is red. It is green."
    (found,) = find_attributes(text, "en", 16, 26)
    assert text[found.start : found.end] == "red"


@pytest.mark.parametrize(
    ("stated", "reference", "expected"),
    [
        ("red", "blue", False),
        ("red", "steel", True),
        ("red", "red or orange", True),
        ("red or blue", "red or orange", False),
        ("green and yellow", "yellow/green", True),
        ("green and white", "yellow/green", False),
        ("stainless steel", "metal", True),
        ("copper", "non-conductive", False),
        ("nylon", "non-conductive", True),
        ("high-gloss", "matt", False),
        ("steel", "stainless steel", True),
        ("mild steel", "stainless steel", False),
        ("brass", "non-metallic", False),
        ("metal", "not brass", True),
        ("not enabled", "enabled", False),
        ("not enabled", "disabled", True),
        ("IP65", "at least IP54", True),
        ("IP63", "at least IP54", False),
        ("IP44", "IPX4", True),
        ("IP65", "IP54", False),
        ("TLS 1.1 or later", "TLS 1.2 or later", False),
        ("TLS 1.3", "TLS 1.2 or later", True),
        ("Grade 10.9", "Grade 8.8 or higher", True),
        ("Grade A", "Grade B or better", True),
        ("Category 3", "at most Category 2", False),
        ("Class 2", "Class II", True),
        ("Class I", "Class II", False),
        ("Debian", "Debian 12", True),
        ("Debian 11", "Debian 12", False),
        ("ext4", "EXT4", True),
    ],
)
def test_compatible(stated, reference, expected):
    assert compatible(only(f"It is {stated}."), only(f"It is {reference}.")) is expected


def test_a_required_rating_is_a_minimum_but_a_class_is_not():
    assert compatible(only("IP65"), as_requirement(only("IP54")))
    assert not compatible(only("Class 3"), as_requirement(only("Class 2")))


@pytest.mark.parametrize(
    ("reference", "like", "expected"),
    [
        ("red or orange", "Blue", "Red"),
        ("red", "BLUE", "RED"),
        ("copper", "PVC", "copper"),
        ("PVC", "copper", "PVC"),
        ("not enabled", "enabled", "disabled"),
        ("not red", "red", ""),
        ("at least IP65", "IP 44", "IP 65"),
        ("Class 2", "class III", "class II"),
        ("TLS 1.3", "TLSv1.1", "TLSv1.3"),
        ("ext4", "XFS", "ext4"),
    ],
)
def test_spell(reference, like, expected):
    assert spell(only(f"It is {reference}."), like, "en") == expected


def test_every_spelling_is_read_as_its_own_value():
    for entry in vocabulary("en").entries.values():
        found = only(f"It is {entry.spelling}.")
        assert (found.dimension, found.names) == (entry.dimension, (entry.name,))


def test_the_hierarchy_names_only_known_values():
    known = {entry.name for entry in vocabulary("en").entries.values()}
    for name, kinds in table("classes.toml")["kinds"].items():
        assert {name, *items(kinds)} <= known


PIECES = ["is", "not", "or", "red", "non", "-", " ", " ", " ", ":", "IP", "54", "Class", "II", "X4", ".", "+", '"', "İ"]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=14), st.sampled_from(["", " "]))
def test_spans_are_in_order_and_each_value_agrees_with_itself(pieces, gap):
    text, reached = gap.join(pieces), 0
    for found in find_attributes(text, "en"):
        assert reached <= found.start < found.end <= len(text)
        assert compatible(found, found)
        reached = found.end
