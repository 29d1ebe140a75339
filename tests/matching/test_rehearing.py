import pytest

from coherence_ls.project.config import Config
from coherence_ls.project.project import Project

MAST = "If the wind is over 20 m/s, the mast is 12 m high.\n\nIf the wind is {}, the mast is 14 m high.\n"
ROOMS = "The height of the mast is 12 m.{}The height of the mast is 14 m."


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (MAST.format("below 10 m/s"), MAST.format("over 20 m/s")),  # lifts a veto, and leaves the words alone
        (ROOMS.format(" "), ROOMS.format("\n\n")),  # the first statement stays as it was, in other company
    ],
)
def test_an_edit_to_one_side_of_a_pair_is_seen_from_the_other(tmp_path, before, after):
    path = str(tmp_path / "a.md")

    def heard(project, text):
        project.set_text(path, text)
        judge = project.matched.judge
        return [[each.likeness for each in judge.candidates(entry, False)] for entry in judge.entries(path)]

    live = Project(Config(tmp_path))
    results = [heard(live, text) for text in (before, after, before)]
    assert results == [heard(Project(Config(tmp_path)), text) for text in (before, after, before)]
    assert results[0] != results[1]
