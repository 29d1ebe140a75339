from pathlib import Path

import pytest

from coherence_ls.project.config import find_config
from coherence_ls.project.files import Files


def listed(root):
    """Each file's name, with its rank if it is a standard."""
    files = Files(find_config(root, root))
    return {Path(path).relative_to(root).as_posix(): files.rank(path) for path in files.paths}


def empty(*names):
    return dict.fromkeys(names, "")


def test_with_no_configuration_the_standards_folder_is_the_reference(write):
    root = write(empty("standards/s.md", "a.md", "B.TXT", "logo.png"))
    assert listed(root) == {"standards/s.md": 0, "a.md": None, "B.TXT": None}


def test_what_is_left_out_of_the_walk_is_not_admitted_either(write):
    kept = ["a.md", "docs/draft-kept.md", "docs/b.md"]
    left = ["build/a.md", "docs/draft-1.md", "old/a.md", ".hidden/a.md", "node_modules/p/a.md", "pump/a.md", "ids.txt"]
    settings = {
        "coherence.toml": 'exclude = ["old"]\ncatalogues = ["ids.txt"]',
        ".gitignore": "\ufeffbuild/\r\ndraft-*\r\nmalformed\\\r\n",
        "docs/.gitignore": "!draft-kept.md",
        "pump/coherence.toml": "",
    }
    root = write(empty(*kept, *left) | settings)
    files = Files(find_config(root, root))
    assert set(listed(root)) == set(kept)
    assert [name for name in [*kept, *left, "new.md"] if files.admits(str(root / name))] == [*kept, "new.md"]
    assert files.nested == [root / "pump"]


def test_exclude_takes_paths_as_people_type_them(write):
    root = write(
        empty("an\u0303o.md", "old/a.md", "docs/old/a.md") | {"coherence.toml": 'exclude = ["año.md", "./old"]'}
    )
    assert set(listed(root)) == {"docs/old/a.md"}


def test_the_repository_above_the_root_has_its_say(write):
    top = write(empty(".git/HEAD", "pump/coherence.toml", "pump/a.md", "pump/out/b.md") | {".gitignore": "out/"})
    assert set(listed(top / "pump")) == {"a.md"}
    write({".gitignore": "pump/"})
    assert set(listed(top / "pump")) == {"a.md", "out/b.md"}


def test_standards_are_files_folders_or_globs_in_order_and_may_be_ignored_by_git(write):
    settings = {"coherence.toml": 'standards = ["law/z.md", "law", "ref/**/iso-*.md"]', ".gitignore": "law/"}
    root = write(empty("law/a.md", "law/z.md", "ref/x/iso-1.md", "ref/notes.md") | settings)
    assert listed(root) == {"law/z.md": 0, "law/a.md": 1, "ref/x/iso-1.md": 2, "ref/notes.md": None}


def test_standards_may_lie_outside_the_root(write):
    top = write({"law/a.md": "", "pump [v2]/coherence.toml": 'standards = ["../law/*.md"]'})
    assert list(Files(find_config(top / "pump [v2]", top)).paths) == [str(top / "law/a.md")]


@pytest.mark.parametrize("entry", ["missing", "law/*.txt", "pictures", "pictures/a.png"])
def test_a_standards_entry_that_matches_nothing_is_a_problem(write, entry):
    root = write(empty("law/a.md", "pictures/a.png") | {"coherence.toml": f'standards = ["{entry}"]'})
    [problem] = Files(find_config(root, root)).problems
    assert f'"{entry}" matches no file' in problem.message


def test_links_neither_loop_nor_repeat(write):
    top = write(empty("p/docs/a.md", "p/vendor/s.md", "outside/b.md", "sibling.md"))
    links = {
        "p/docs/loop": "p",
        "p/up": ".",
        "p/again.md": "p/docs/a.md",
        "p/self": "p/self",
        "p/more": "outside",
        "outside/loop": "outside",
        "p/standards": "p/vendor",
    }
    for link, target in links.items():
        (top / link).symlink_to(top / target)
    assert listed(top / "p") == {"standards/s.md": 0, "docs/a.md": None, "more/b.md": None}


def test_an_empty_folder_of_standards_is_no_problem(write):
    root = write({"coherence.toml": 'standards = ["law"]'})
    (root / "law").mkdir()
    assert Files(find_config(root, root)).problems == []
