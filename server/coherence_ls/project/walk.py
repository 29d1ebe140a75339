"""Walk a folder for the files that some reader knows."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path

from coherence_ls import readers
from coherence_ls.project.problem import Problem, cause


def is_readable(name: str) -> bool:
    """Whether a file's name is that of a format that we read. "~$spec.docx" is the lock of an open Office file."""
    return os.path.splitext(name)[1].lower() in readers.KNOWN_SUFFIXES and not name.startswith("~$")  # noqa: PTH122


def walk(top: Path, skips: Callable[[str, bool], bool], problems: list[Problem]) -> Iterator[str]:
    """Each file once, in a fixed order. `skips(path, is_folder)` prunes; hidden names are always left out."""
    real_top = Path(os.path.realpath(top))
    followed: set[Path] = set()

    def is_new(link: str) -> bool:
        """A link that leads back into what is walked anyway would repeat files, or loop."""
        target = Path(os.path.realpath(link))
        if real_top.is_relative_to(target) or any(map(target.is_relative_to, (real_top, *followed))):
            return False
        followed.add(target)
        return True

    folders = [str(top)]
    while folders:
        for entry in _entries(folders.pop(), problems):
            is_folder = os.path.isdir(entry) if entry.is_symlink() else entry.is_dir()  # noqa: PTH112
            if entry.name.startswith(".") or not (is_folder or is_readable(entry.name)):
                continue
            if skips(entry.path, is_folder) or (entry.is_symlink() and not is_new(entry.path)):
                continue
            if is_folder:
                folders.append(entry.path)
            else:
                yield entry.path


def _entries(folder: str, problems: list[Problem]) -> list[os.DirEntry[str]]:
    try:
        return sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError as error:
        problems.append(Problem(folder, cause(error)))
        return []
