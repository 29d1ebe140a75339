"""What the checkers do to save time and memory changes no result."""

import gc
import random
import weakref
from difflib import get_close_matches

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coherence_ls.checks.base import Source
from coherence_ls.checks.concepts import checker as concepts
from coherence_ls.checks.concepts.echoes import echoes
from coherence_ls.checks.concepts.inventory import Inventory
from coherence_ls.checks.concepts.phrases import uses_in
from coherence_ls.checks.concepts.strays import Strays
from coherence_ls.checks.references.checker import ReferenceChecker
from coherence_ls.checks.references.identity import nearest_name
from coherence_ls.extract.facts import extract
from coherence_ls.model.document import Block, BlockKind, Document
from coherence_ls.model.facts import Facts
from coherence_ls.readers import read

VALVE = "The drain valve is at the bottom of the PRV. Open the drain valve slowly. Grease the drain valve in spring. "
MANUAL = f"# 1 Draining\n\n{VALVE}Then close the drain cock, as in Section 2.\n\n# 2 Filling\n\nSee [this](gide.md)."


def update(checker, name, text):
    checker.update(f"/mill/{name}", text and Source(extract(read(f"/mill/{name}", text), "en"), name, None, text))


@given(st.text("abc", max_size=9), st.lists(st.text("abc", max_size=9), max_size=12), st.sampled_from([0.7, 0.8]))
def test_the_nearest_name_is_that_of_difflib(name, others, cutoff):
    assert [nearest_name(name, others, cutoff)] == (get_close_matches(name, others, 1, cutoff) or [None])


def test_the_file_that_a_broken_link_may_mean_comes_and_goes():
    checker = ReferenceChecker()
    update(checker, "manual.md", MANUAL)
    for text, expected in ((None, []), ("Text.", ["Change to guide.md"]), (None, [])):
        update(checker, "guide.md", text)
        assert [fix.title for found in checker.findings("/mill/manual.md") for fix in found.fixes] == expected


def test_an_old_version_is_freed_without_the_garbage_collector():
    terms, references = concepts.ConceptChecker(), ReferenceChecker()
    versions = []
    gc.disable()
    try:
        for text in (MANUAL, MANUAL + " More."):
            for checker in (terms, references):
                update(checker, "manual.md", text)
                assert checker.findings("/mill/manual.md")
            versions += map(weakref.ref, (terms.files["/mill/manual.md"], references.review("/mill/manual.md").outline))
        assert [version() is None for version in versions] == [True, True, False, False]
    finally:
        gc.enable()


ECHO = "The drain valve is stiff, so open the boiler spigot with care."
PIECES = [
    "# Draining",
    "# Filling",
    "## The drain valve",
    VALVE,
    "Open the drain valve.",
    "Then close the drain cock.",
    "Clean the drain spigot.",
    "Wipe the drain gasket.",
    ECHO,
    "Fit the main pressure relief valve. Test the main pressure relief valve. Oil the main pressure relief valve.",
    "Seal the main relief pressure valve.",
    "Read the data sheet. Keep the data sheet. Check its colour.",
    "Print the datasheet. Note the color.",
    "Nothing else matters.",
]


@pytest.mark.parametrize("seed", range(8))
def test_what_is_carried_over_an_edit_is_what_a_cold_run_finds(seed):
    def seen(checker):
        circle = checker.circle("/mill/a.md")
        strays = [(stray.place[1:], *stray[1:]) for stray in Strays(circle)]
        return checker.findings("/mill/a.md"), strays, circle.names

    chance, live, paragraphs = random.Random(seed), concepts.ConceptChecker(), []
    for _ in range(80):
        at = chance.randint(0, len(paragraphs))
        weights = [1 if piece in paragraphs else 5 for piece in PIECES]
        added = chance.choices(PIECES, weights, k=chance.randint(0, 2))
        paragraphs[at : at + chance.randint(0, len(paragraphs) // 4)] = added
        cold = concepts.ConceptChecker()
        for checker in (live, cold):
            update(checker, "a.md", "\n\n".join(paragraphs) + "\n")
        if chance.random() < 0.8:  # some versions are never checked
            assert seen(live) == seen(cold)


@pytest.mark.parametrize(
    ("text", "old", "new"),
    [
        (f"Wipe the drain gasket.\n\nRest.\n\n{VALVE}", "Rest.", "# Rest"),
        (f"{VALVE}\n\nRest.\n\nWipe the drain gasket.", "Rest.", "# Rest"),
        (f"{ECHO}\n\n{VALVE}Open the drain valve.", f"{VALVE}Open the drain valve.", "Rest."),
    ],
)
def test_an_edit_bears_on_names_in_other_paragraphs(text, old, new):
    live, seen = concepts.ConceptChecker(), []
    for version in (text, text.replace(old, new)) * 2:
        update(live, "a.md", version)
        strays = Strays(live.circle("/mill/a.md"))
        seen.append([stray.core for stray in strays] + [core for _, core in echoes(strays)])
    assert [len(cores) for cores in seen] == [1, 0, 1, 0]


def test_tables_that_were_let_go_are_built_again(monkeypatch):
    monkeypatch.setattr(concepts, "_KEPT", 0)
    checker = concepts.ConceptChecker()
    for number in range(14):  # so many that they are not kin
        update(checker, f"{number}.md", MANUAL)
    first = weakref.ref(checker.files["/mill/0.md"])
    messages = [[found.message for found in checker.findings(f"/mill/{number}.md")] for number in range(14)]
    assert first() is None
    update(checker, "0.md", MANUAL + " More.")
    assert [found.message for found in checker.findings("/mill/0.md")] == messages[0] == messages[13] != []


@pytest.mark.parametrize("space", [" ", "  ", "\xa0"])
def test_a_phrase_is_found_whatever_the_space_in_it(space):
    blocks = [Block(BlockKind.PARAGRAPH, f"Open the drain{space}valves, then the drain.", ())]
    file = Inventory(Source(Facts(Document("/mill/a.md", blocks, [0]), "en", [()]), "a.md"))
    assert [place.text for place in uses_in(file, "drain valve")] == [f"drain{space}valves"]
