"""What the checkers do to save time and memory changes no result."""

import gc
import weakref
from difflib import get_close_matches

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coherence_ls.checks.base import Source
from coherence_ls.checks.concepts import checker as concepts
from coherence_ls.checks.concepts.inventory import Inventory
from coherence_ls.checks.concepts.phrases import uses_in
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
