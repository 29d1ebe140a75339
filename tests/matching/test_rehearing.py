import random

import pytest

from coherence_ls.project.config import Config
from coherence_ls.project.project import Project

MAST = "If the wind is over 20 m/s, the mast is 12 m high.\n\nIf the wind is {}, the mast is 14 m high.\n"
ROOMS = "The height of the mast is 12 m.{}The height of the mast is 14 m."
THINGS = ["mast", "gate", "fence", "ladder", "hatch", "rail", "post", "screen", "duct", "canopy"]
PLACES = ["yard", "north yard", "store", "dock", "roof"]


def heard(project, path, text):
    project.set_text(path, text)
    judge = project.matched.judge
    return [[each.likeness for each in judge.candidates(entry, False)] for entry in judge.entries(path)]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (MAST.format("below 10 m/s"), MAST.format("over 20 m/s")),  # lifts a veto, and leaves the words alone
        (ROOMS.format(" "), ROOMS.format("\n\n")),  # the first statement stays as it was, in other company
    ],
)
def test_an_edit_to_one_side_of_a_pair_is_seen_from_the_other(tmp_path, before, after):
    path = str(tmp_path / "a.md")

    live = Project(Config(tmp_path))
    results = [heard(live, path, text) for text in (before, after, before)]
    assert results == [heard(Project(Config(tmp_path)), path, text) for text in (before, after, before)]
    assert results[0] != results[1]


@pytest.mark.parametrize("seed", range(4))
def test_a_search_that_is_not_repeated_would_have_found_the_same(tmp_path, seed):
    chance, path = random.Random(seed), str(tmp_path / "a.md")

    def sentence():
        thing, other = chance.sample(THINGS, 2)
        aside = chance.choice(["", f" beside the {other}", f" for the {other} of the {chance.choice(PLACES)}"])
        return f"In the {chance.choice(PLACES)}, the {thing}{aside} is {chance.randint(2, 9)} m high."

    lines, live = [sentence() for _ in range(50 + 20 * seed)], Project(Config(tmp_path))
    for _ in range(15):
        at = chance.randrange(len(lines))
        lines[at : at + chance.randint(0, 1)] = [sentence() for _ in range(chance.randint(0, 2))]
        text = "\n\n".join(lines)
        assert heard(live, path, text) == heard(Project(Config(tmp_path)), path, text)
