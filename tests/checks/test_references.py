import gzip
import random

import pytest

from coherence_ls.checks.base import Source
from coherence_ls.checks.references.checker import ReferenceChecker
from coherence_ls.extract.facts import extract
from coherence_ls.model.finding import Kind, Severity
from coherence_ls.project.config import find_config
from coherence_ls.project.project import Project
from coherence_ls.readers import read

STANDARD = """# ISO 7741:2021 Kilns

This edition cancels and replaces ISO 7741:2009 and EN 5512.

## 4 Chamber

### 4.1 Door seals

Seals shall be of woven rope.

### 4.2 Flue dampers

A damper shall close when the burner stops.

### 4.3 Shelves

(a) Props shall be of cordierite.

(b) Batts shall be washed.

## 5 Marking

The plate shall give the maker's name.
"""
MANUAL = """# Kiln Manual

## 1 Loading

{}

## 2 Glaze firing

Raise the heat slowly.

Table 1. Cone temperatures

| Cone | Colour |
|---|---|
| Six | Orange |

## 3 Cooling

Keep the lid shut overnight.
"""
LIST = "\n## References\n\n- [1] ISO 7741, Kilns.\n- [2] EN 8120, Burners.\n"
INDEX = """RFC INDEX

0901 Pigeon Post. A. Writer. May 1984. (Format: TXT) (Obsoleted by
     RFC1902) (Status: UNKNOWN)

1902 Faster Pigeon Post. A. Writer. May 1996. (Format: TXT) (Obsoleted by RFC2903)

2903 Pigeon Post, Third Version. A. Writer. May 2000. (Format: TXT)
"""


def source(name, text):
    standard = 0 if name.startswith("standards/") else None
    return Source(extract(read(f"/kiln/{name}", text), "en"), name, standard, text)


def checker_of(files):
    checker = ReferenceChecker()
    for name, text in files.items():
        checker.update(f"/kiln/{name}", source(name, text))
    return checker


def check(text, **others):
    files = {"standards/kilns.md": STANDARD, "manual.md": text} | {f"{name}.md": body for name, body in others.items()}
    return [found for found in checker_of(files).findings("/kiln/manual.md") if found.severity is not Severity.HINT]


def fixed(text, fix):
    for edit in sorted(fix.edits, key=lambda edit: -edit.span.start):
        text = text[: edit.span.start] + edit.text + text[edit.span.end :]
    return text


def manual(sentence, ending=""):
    return MANUAL.format(sentence) + ending


@pytest.mark.parametrize(
    ("text", "code", "wrong", "after_fix"),
    [
        (manual("Cooling is covered in Section 4."), "missing-target", "Section 4", "in Section 3."),
        (manual("Pick a cone from Table 2."), "missing-target", "Table 2", "from Table 1."),
        (manual("Fit door seals to Section 4.6 of ISO 7741."), "missing-target", "Section 4.6", "Section 4.1 of"),
        (manual("Wash the batts (ISO 7741, § 4.3(d))."), "missing-target", "§ 4.3(d)", "4.3(b)"),
        (manual("Then [wait](#3-coolling)."), "missing-target", "#3-coolling", "(#3-cooling)"),
        (manual("Glaze firing is explained in Section 3."), "wrong-target", "Section 3", "in Section 2."),
        (manual('Go on with Section 2, "Cooling".'), "wrong-target", "Section 2", "with Section 3,"),
        (manual("Flue dampers meet Section 4.1 of [1] and [2].", LIST), "wrong-target", "Section 4.1", "4.2 of"),
        (
            manual("See [RFC811].", '\n## References\n\n[RFC811] "Names", RFC 818.\n'),
            "wrong-target",
            "RFC 818",
            "C 811",
        ),
        (manual("The kiln meets ISO 7741:2009."), "superseded", "ISO 7741:2009", "meets ISO 7741:2021."),
        (manual("The kiln meets BS EN 5512."), "superseded", "BS EN 5512", "meets ISO 7741"),
        (manual("Use [1] and [2], and hose to ISO 3821.", LIST), "not-listed", "ISO 3821", "- [3] ISO 3821."),
        (manual("Use [1].", LIST), "never-cited", "[2] EN 8120, Burners.", "Kilns.\n"),
        (
            manual("Weld to EN 287:2004.", "\nWeld.\n" * 4 + "\nSee EN 287:2011."),
            "inconsistent-citation",
            "EN 287:2004",
            "to EN 287:2011",
        ),
    ],
)
def test_a_fault_is_found_and_its_fix_leaves_none(text, code, wrong, after_fix):
    [finding] = check(text)
    assert (finding.code, text[finding.span.start : finding.span.end]) == (code, wrong)
    mended = fixed(text, finding.fixes[0])
    assert after_fix in mended
    assert check(mended) == []


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (manual("Use [1], [2] and [3].", LIST), "not-listed"),
        (manual("Load it.", "\nTable 2. Lid weights\n\nTable 2. Vents\n"), "duplicate-label"),
        (manual("Load it.", "\n## 3 Unloading\n"), "duplicate-label"),
        (manual("Follow Sections 3.1 and 3.2."), "missing-target"),
    ],
)
def test_one_cause_gives_one_finding(text, code):
    assert [finding.code for finding in check(text)] == [code]


@pytest.mark.parametrize(
    "sentence",
    [
        "Cooling is covered in Section 3, and cones in Table 1.",
        "Section 4.2 calls for a flue damper.",
        "Section 9 of ISO 7741 lies beyond the extract.",
        "See Section 4 of the Clean Air Act, and Table 2 of EN 8120.",
        "The Gas Code, in its Section 4, agrees.",
        "Kilns were formerly built to ISO 7741:2009.",
        "Write `Section 4` on the card, and take values in [0, 9].",
        "The cable has a cross section 4 mm² in area.",
        "See [the maker's page](https://example.org/a.md#b) and [this](/site/page.md).",
    ],
)
def test_sound_text_is_left_alone(sentence):
    assert check(manual(sentence)) == []


def test_another_document_is_known_by_its_title():
    text = "# Card\n\nGlaze firing is explained in Section 3 of the kiln manual.\n"
    [finding] = check(text, handbook=manual("Load it."))
    assert (finding.code, finding.related[1].span.path) == ("wrong-target", "/kiln/handbook.md")


def project_of(root):
    project = Project(find_config(root, root))
    project.load()
    return project


def messages(project, path):
    return [finding.message for finding in project.findings(str(path)) if finding.kind is Kind.REFERENCE]


def test_catalogues_give_the_last_successor_and_are_read_again_when_they_change(write):
    register = "Our standards\n\nTITLE;Designation;Status;Replaced by\nGloves;QA-ST-12;Withdrawn;QA-ST-40\n"
    root = write(
        {
            "coherence.toml": 'catalogues = ["rfc-index.txt.gz", "register.csv"]',
            "register.csv": register,
            "a.md": "# Post\n\nSend it as RFC 901 says. Wear gloves to QA-ST-12.\n",
        }
    )
    (root / "rfc-index.txt.gz").write_bytes(gzip.compress(INDEX.encode()))
    project = project_of(root)
    expected = ["RFC 901 has been replaced by RFC 2903.", "QA-ST-12 has been replaced by QA-ST-40."]
    assert messages(project, root / "a.md") == expected
    project.stale()
    (root / "register.csv").write_text(register.replace("Withdrawn;QA-ST-40", "Current;"))
    project.refresh()
    assert str(root / "a.md") in project.stale()
    assert messages(project, root / "a.md") == expected[:1]


def test_a_catalogue_that_cannot_be_used_is_a_problem(write):
    root = write({"coherence.toml": 'catalogues = ["a.csv", "b.txt", "c.csv"]', "a.csv": "x,y\n1,2\n", "b.txt": "Hi"})
    found = [problem.message.partition(":")[0] for problem in project_of(root).problems]
    assert found == ["has no header row", "is not the RFC index", "cannot be read"]


def test_every_citation_has_a_status_and_an_alias_names_a_standard(write):
    sentence = (
        "Seals meet Section 4.1 of the Red Book.\n\nSee Table 2.\n\nMind ISO 7741:2009. Read Section 2 of EN 8120."
    )
    configuration = '[aliases]\n"Red Book" = "standards/k*.md"'
    root = write({"coherence.toml": configuration, "standards/kilns.md": STANDARD, "a.md": manual(sentence)})
    project = project_of(root)
    reports = project.citations(str(root / "a.md"))
    assert [(report.text, report.status) for report in reports] == [
        ("Section 4.1", "resolved"),
        ("Table 2", "missing"),
        ("ISO 7741:2009", "superseded"),
        ("Section 2", "not checked"),
        ("EN 8120", "not checked"),
    ]
    assert reports[0].destination.title == "Door seals"
    assert [target.label for target in project.targets(str(root / "a.md"))] == ["", "1", "2", "1", "3"]


PIECES = [
    *MANUAL.split("\n\n"),
    *STANDARD.split("\n\n"),
    LIST,
    "# Site Guide",
    "Glaze firing is explained in Section 3 of the kiln manual.",
    "See Section 4.2, Table 1 and Section 2 of the site guide.",
    "Fit seals to Section 4.6 of [1].",
    "Then [wait](manual.md#3-cooling) and [read](guide.md).",
    "Weld to EN 287:2004 and ISO 7741:2009.",
    "Weld to EN 287:2011.",
    '## References\n\n1. EN 8120, "Garden hoses".\n2. Kiln Manual.',
    '## References\n\n1. EN 8120, "Gas burners".\n2. Site Guide.',
]


@pytest.mark.parametrize("seed", range(12))
def test_after_any_edits_the_results_are_those_of_a_cold_run(seed):
    chance = random.Random(seed)
    names = ["manual.md", "guide.md", "card.md", "standards/kilns.md"]
    files = {name: chance.sample(PIECES, 8) for name in names}
    files["manual.md"][:0] = MANUAL.split("\n\n")
    live, shown = ReferenceChecker(), {}
    for name in [*names, *chance.choices(names, k=25)]:
        blocks = files.setdefault(name, [])
        place = chance.randint(0, len(blocks))
        blocks[place : place + chance.randint(0, 1)] = chance.sample(PIECES, chance.randint(0, 1))
        if shown and chance.random() < 0.05:
            del files[name]
        live.update(f"/kiln/{name}", source(name, "\n\n".join(blocks)) if name in files else None)
        shown[name] = None if name not in files else shown.get(name)
        if len(shown) < len(names):
            continue
        cold = checker_of({own: "\n\n".join(files[own]) for own in reversed(files)})
        stale = set(live.stale())
        for own in files:
            path = f"/kiln/{own}"
            if path in stale:
                shown[own] = live.findings(path)
            assert shown[own] == cold.findings(path)
            assert live.citations(path) == cold.citations(path)


def test_labels_and_keys_of_the_markup_reach_across_files():
    paper = "\\section{Heat}\nBy \\eqref{eq:a} and \\cite{ward}, not \\cite{lost}, see \\ref{sec:none}.\n"
    files = {
        "paper.tex": paper + "\\begin{equation}\\label{eq:a} q = k t \\end{equation}\n",
        "books.bib": "@book{ward, title={Kilns}}\n@book{spare, title={Clay}}\n",
    }
    checker = checker_of(files)
    found = [(finding.code, finding.identity) for finding in checker.findings("/kiln/paper.tex")]
    assert found == [("missing-target", ("sec:none",)), ("not-listed", ("lost",))]
    assert checker.findings("/kiln/books.bib") == []
