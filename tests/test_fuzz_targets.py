"""The fuzzer's harnesses keep working, and what it has found stays mended."""

import pytest

from tools.fuzz.targets import TARGETS

INPUTS = [b'<h2>Hose<a href="#hos\xff">x</a></h2>', b'--8<-- "a\0.md"\n\n[a](b%00.md) [c](d\0.md)', bytes(range(256))]


@pytest.mark.parametrize("name", TARGETS)
def test_a_target_gives_a_result_or_a_refusal(tmp_path, name):
    for data in INPUTS:
        TARGETS[name].run(data, tmp_path)  # asserts that


def test_a_forbidden_term_that_is_only_a_plural_ending(tmp_path):
    TARGETS["glossary"].run(b"term,forbidden\nsecond,s\n", tmp_path)  # its singular was empty, and matched anywhere
