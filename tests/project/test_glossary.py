import pytest
from click.testing import CliRunner

from coherence_ls.cli import coherence
from coherence_ls.model.concepts import GlossaryEntry
from coherence_ls.project.glossary import as_csv, read_glossary
from coherence_ls.project.problem import RefusalError

ENTRY = GlossaryEntry("access cover", ("lid",), ("manhole cover",), "Closes the shaft.")
TBX = """<?xml version="1.0"?><!DOCTYPE martif SYSTEM "absent.dtd">
<martif><text><body><termEntry><descrip type="definition">Closes the <hi>shaft</hi>.</descrip>
<langSet xml:lang="en-GB"><tig><term>lid</term></tig>
<tig><term>manhole cover</term><termNote type="administrativeStatus">deprecatedTerm-admn-sts</termNote></tig>
<tig><term>access cover</term><termNote type="administrativeStatus">preferredTerm-admn-sts</termNote></tig></langSet>
<langSet xml:lang="de"><tig><term>Deckel</term></tig></langSet></termEntry></body></text></martif>"""
SHEET = (
    "Our words\r\nDefinition;Preferred term;Forbidden;Synonyms\r\nCloses the shaft.;access cover;manhole cover;lid\r\n"
)


@pytest.mark.parametrize(
    ("name", "content"), [("g.tbx", TBX), ("g.csv", SHEET.encode("utf-16")), ("g.csv", as_csv([ENTRY]))]
)
def test_each_format_gives_the_same_entry(write, name, content):
    assert read_glossary(write({name: content}) / name) == [ENTRY]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("g.tbx", '<!DOCTYPE tbx [<!ENTITY a "b">]><tbx>&a;</tbx>', "entities"),
        ("g.tbx", "<tbx><text>", "not well-formed"),
        ("g.csv", "# coherence glossary version 2\nterm\nlid\n", "version 2"),
        ("g.csv", "lid,cover\n", "names the columns"),
        ("g.csv", "term,forbidden\n,manhole\n", "no term"),
    ],
)
def test_a_bad_glossary_is_refused_with_its_cause(write, name, content, message):
    with pytest.raises(RefusalError, match=message):
        read_glossary(write({name: content}) / name)


def test_a_missing_glossary_is_an_error(write):
    root = write({"coherence.toml": 'glossary = "gone.csv"', "a.md": "Text."})
    result = CliRunner().invoke(coherence, ["check", str(root)])
    assert (result.exit_code, "gone.csv" in result.output) == (2, True)


def test_an_allowed_synonym_matches_values(write):
    files = {
        "standards/s.md": "The width of the catwalk shall be at least 900 mm.",
        "a.md": "The width of the gantry is 600 mm.",
    }
    root = write({"coherence.toml": 'glossary = "g.csv"', "g.csv": "term,synonyms\ncatwalk,\n", **files})
    assert CliRunner().invoke(coherence, ["check", str(root)]).exit_code == 0
    write({"g.csv": "term,synonyms\ncatwalk,gantry\n"})
    assert "limit-violated" in CliRunner().invoke(coherence, ["check", str(root)]).output


def test_a_draft_holds_no_formula_reads_back_and_overwrites_nothing(write):
    root = write(
        {"a.md": "# Terms\n\n**Grist**: =1+1\n\n# Use\n\nA mash tun (MT). The wort pump, a wort pump, wort pumps."}
    )
    command = ["glossary", str(root), "-o", str(root / "g.csv")]
    assert CliRunner().invoke(coherence, command).exit_code == 0
    assert ",=" not in (root / "g.csv").read_text(encoding="utf-8")
    entries = [
        GlossaryEntry("grist", definition="=1+1"),
        GlossaryEntry("mash tun", ("MT",)),
        GlossaryEntry("wort pump"),
    ]
    assert read_glossary(root / "g.csv") == entries
    assert CliRunner().invoke(coherence, command).exit_code == 2
