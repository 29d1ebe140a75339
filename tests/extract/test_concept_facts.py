import pytest

from coherence_ls import readers
from coherence_ls.extract.facts import extract
from coherence_ls.model.concepts import Fit


def found(text, field, language="en"):
    facts = extract(readers.read("/a.md", text), language)
    pairs = zip(facts.document.blocks, facts.concepts, strict=True)
    return [(block.text, each) for block, concepts in pairs for each in getattr(concepts, field)]


def written(*arguments):
    return [text[each.start : each.end] for text, each in found(*arguments)]


def test_names_leave_out_verbs_plain_modifiers_and_code():
    text = "The old vent pipe holds the roof tiles, and a `boiler plate` is here."
    assert written(text, "names") == ["vent pipe", "roof tiles"]


def test_a_head_first_name_has_its_head_last_in_the_key():
    [(text, name)] = found("Se abre la válvula de alivio.", "names", "es")
    assert (text[name.start : name.end], name.key) == ("válvula de alivio", "alivi valvul")


@pytest.mark.parametrize(
    ("text", "short", "long", "fit"),
    [
        ("Fit the new residual current devices (RCDs).", "RCD", "residual current devices", Fit.TIGHT),
        ("The BOM (bill of materials) is long.", "BOM", "bill of materials", Fit.TIGHT),
        ("Use polyvinyl chloride (PVC).", "PVC", "polyvinyl chloride", Fit.TIGHT),
        ("SWL: safe working load, in tonnes", "SWL", "safe working load", Fit.TIGHT),
        ("| Short | Long |\n|-|-|\n| SWL | Safe working load |", "SWL", "Safe working load", Fit.TIGHT),
        ("It opens the relief valve (ORV).", "ORV", "opens the relief valve", Fit.LOOSE),
        ("Spare parts (UK) are cheap.", "UK", "Spare parts", Fit.NONE),
    ],
)
def test_abbreviations(text, short, long, fit):
    assert [(each.short, each.long, each.fit) for _, each in found(text, "abbreviations")] == [(short, long, fit)]


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        ("**Mash tun**: a vessel for grain.", ["Mash tun"]),
        ('"Wort" means the liquid.', ["Wort"]),
        ('It is called the "cold break".', ["cold break"]),
        ("| Term | Meaning |\n|-|-|\n| Grist | Milled grain |", ["Grist"]),
        ("**Warning**: the floor is wet.", []),
    ],
)
def test_definitions(text, terms):
    assert written(text, "definitions") == terms


def test_ties():
    ties = found("Start the feed pump P-101 with the hash function SHA-256 in Section 4 (Cold Start).", "ties")
    assert [(tie.identifier, tie.name.key) for _, tie in ties] == [("P-101", "feed pump")]
