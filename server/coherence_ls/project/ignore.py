"""What a project leaves out: its `exclude` list, and what git ignores."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from unicodedata import normalize

from pathspec import GitIgnoreSpec

from coherence_ls.readers.binary import UnreadableError
from coherence_ls.readers.decoding import read_bytes

_INSTALLED = ("node_modules/", "site-packages/", "*.egg-info/")  # other people's packages
_NOT_OUR_PROSE = (
    "LICEN[CS]E.*",
    "LICEN[CS]E-*",
    "LICENSES/",
    "COPYING*",
    "CMakeLists.txt",
    "CMakeCache.txt",
    "robots.txt",
)


class Patterns:
    """Patterns in the syntax of .gitignore, which count from one folder."""

    def __init__(self, folder: str | Path, lines: Iterable[str]) -> None:
        self._prefix = str(folder).rstrip(os.sep) + os.sep
        self._spec = GitIgnoreSpec.from_lines(map(_spelling, filter(is_pattern, lines)))

    def match(self, path: str, is_folder: bool = False) -> bool | None:
        """False if a `!` pattern takes the path back, and None if no pattern speaks of it."""
        if not path.startswith(self._prefix):
            return None
        return self._spec.check_file(_spelling(path.removeprefix(self._prefix)) + ("/" if is_folder else "")).include


def _spelling(name: str) -> str:
    """One form for "año", whether macOS has split off its accent or an ASCII locale has left it undecoded."""
    return normalize("NFC", name.encode(errors="surrogateescape").decode(errors="replace"))


def is_pattern(line: str) -> bool:
    """As in git, a malformed line matches nothing."""
    try:
        GitIgnoreSpec.from_lines([line])
    except ValueError:
        return False
    return True


class Ignore:
    def __init__(self, root: Path, exclude: Iterable[str]) -> None:
        anchored = (pattern[1:] if pattern.startswith("./") else pattern for pattern in exclude)
        self._exclude = Patterns(root, [*_INSTALLED, *_NOT_OUR_PROSE, *anchored])
        # A project inside an ignored folder is still wanted by whoever checks it.
        above = [
            patterns
            for folder in parents_in_repository(root)
            for patterns in _gitignore(folder)
            if not patterns.match(str(root), is_folder=True)
        ]
        self._in_force = {str(root): _gitignore(root) + above}

    def ignores(self, path: str, is_folder: bool) -> bool:
        """For a path below the root. `exclude` has the first word, then the nearest .gitignore."""
        for patterns in (self._exclude, *self._gitignores(os.path.dirname(path))):  # noqa: PTH120
            if (verdict := patterns.match(path, is_folder)) is not None:
                return verdict
        return False

    def _gitignores(self, folder: str) -> list[Patterns]:
        if folder not in self._in_force:
            self._in_force[folder] = _gitignore(Path(folder)) + self._gitignores(str(Path(folder).parent))
        return self._in_force[folder]


def _gitignore(folder: Path) -> list[Patterns]:
    with suppress(OSError, UnreadableError):
        return [Patterns(folder, read_bytes(folder / ".gitignore").decode("utf-8-sig", "replace").splitlines())]
    return []


def parents_in_repository(root: Path) -> list[Path]:
    folders = [root, *root.parents]
    top = next((place for place, folder in enumerate(folders) if os.path.lexists(folder / ".git")), 0)
    return folders[1 : top + 1]
