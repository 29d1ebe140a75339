"""Which files make up a project, and which of them are its standards."""

import os
from collections.abc import Iterable
from pathlib import Path

from coherence_ls import readers
from coherence_ls.project.boundary import confine
from coherence_ls.project.config import Config, absolute, config_file
from coherence_ls.project.ignore import Ignore, Patterns
from coherence_ls.project.pages import built_pages
from coherence_ls.project.problem import Problem, RefusalError, cause
from coherence_ls.project.sources import is_package_list, without_built_copies
from coherence_ls.project.walk import is_readable, walk
from coherence_ls.readers.copies import reviewed_copies

FORMATS = ", ".join(sorted(set(readers.KNOWN_SUFFIXES) - {".doc"}))


class StandardsEntry:
    """One entry of `standards`: a file, a folder or a glob. It may lie outside the root, or be ignored by git."""

    def __init__(self, root: Path, written: str) -> None:
        self.written, self._root = written, root
        self.base = whole = absolute(root / written.replace("\\", "/"))
        while not os.path.lexists(self.base) and set(str(self.base).removeprefix(str(root))) & set("*?["):
            self.base = self.base.parent
        glob = whole.relative_to(self.base).as_posix()
        self._glob = None if self.base == whole else Patterns(self.base, [f"/{glob}"])

    def holds(self, path: str) -> bool:
        return bool(self._glob.match(path)) if self._glob else Path(path).is_relative_to(self.base)

    def is_empty_folder(self) -> bool:
        """A project may have no standards yet."""
        return not self._glob and os.access(self.base, os.R_OK) and self.base.is_dir() and not any(self.base.iterdir())

    def files(self, problems: list[Problem]) -> list[str]:
        def skips(path: str, is_folder: bool) -> bool:
            return os.path.islink(path) and _leads_out(path, self._root, problems)  # noqa: PTH114

        if _leads_out(str(self.base), self._root, problems):
            return []
        if os.path.isdir(self.base):  # noqa: PTH112
            return list(filter(self.holds, walk(self.base, skips, problems)))
        return [str(self.base)] if os.path.lexists(self.base) and is_readable(self.base.name) else []


class Files:
    """The project's files as they were when this was made."""

    def __init__(self, config: Config, wanted_copies: Iterable[str] = ()) -> None:
        """A reviewed copy is left out while its original is there, unless it is wanted in the original's place."""
        self.problems: list[Problem] = []
        self.nested: list[Path] = []  # the roots of the projects directly inside this one
        self.old_word: set[str] = set()  # .doc files, which no reader reads
        self._root = config.root
        self._ignore = Ignore(config.root, config.options.exclude)
        self._entries = [StandardsEntry(config.root, written) for written in _standards(config)]
        self._ranks = self._rank_standards(config)
        self._not_documents = self._other_names_of_standards() | _data_files(config)
        documents = {path for path in walk(config.root, self._skips, self.problems) if path not in self._ranks}
        self.copies = reviewed_copies(documents)  # each with its original
        wanted = {self.copies[copy]: copy for copy in wanted_copies if copy in self.copies}
        documents -= {*self.copies, *wanted} - set(wanted.values())
        self._built = built_pages(documents, self._ranks, config.root)
        documents -= self._built
        self.paths = dict.fromkeys(
            [*self._ranks, *sorted(without_built_copies(documents, self._ranks))]
        ).keys()  # an ordered set

    def rank(self, path: str) -> int | None:
        """A standard's place in the order of precedence; None for any other file."""
        if path in self._ranks:
            return self._ranks[path]
        return next((rank for rank, entry in enumerate(self._entries) if entry.holds(path)), None)

    def admits(self, path: str) -> bool:
        """Whether a file belongs to the project, or would if it were saved."""
        file = Path(path)
        if path in self._ranks:
            return True
        if path in self._built or not is_readable(file.name) or self._root not in file.parents:
            return False
        parts = file.relative_to(self._root).parts
        return not any(
            part.startswith(".") or self._skips(str(self._root.joinpath(*parts[:depth])), depth < len(parts))
            for depth, part in enumerate(parts, 1)
        )

    def _skips(self, path: str, is_folder: bool) -> bool:
        if path in self._not_documents or self._ignore.ignores(path, is_folder):
            return True
        if not is_folder and (readers.is_spreadsheet(path) or is_package_list(path)):  # most sheets are data
            return True
        if not is_folder and path.lower().endswith(".doc") and path not in self._ranks:
            self.old_word.add(path)
            return True
        if os.path.islink(path) and _leads_out(path, self._root, self.problems):  # noqa: PTH114
            return True
        if is_folder and config_file(Path(path)):
            if Path(path) not in self.nested and not _leads_back(Path(path), self._root):
                self.nested.append(Path(path))
            return True
        return False

    def _rank_standards(self, config: Config) -> dict[str, int]:
        ranks: dict[str, int] = {}
        for rank, entry in enumerate(self._entries):
            known = len(self.problems)
            files = entry.files(self.problems)
            for path in sorted(files):
                ranks.setdefault(path, rank)
            is_explained = len(self.problems) > known
            if not (files or is_explained or config.options.standards is None or entry.is_empty_folder()):
                message = f'the standards entry "{entry.written}" matches no file that can be read ({FORMATS})'
                self.problems.append(Problem(str(config.file), message))
        return ranks

    def _other_names_of_standards(self) -> set[str]:
        """A standard that is linked into its folder is not also a document where it really lies."""
        real_root, root = os.path.realpath(self._root), str(self._root)
        reals = map(os.path.realpath, self._ranks)
        names = {root + real.removeprefix(real_root) for real in reals if real.startswith(real_root + os.sep)}
        return names - self._ranks.keys()


def _leads_out(path: str, root: Path, problems: list[Problem]) -> bool:
    try:
        confine(path, root)
    except RefusalError as error:
        if (problem := Problem(path, cause(error))) not in problems:
            problems.append(problem)
        return True
    return False


def _leads_back(folder: Path, root: Path) -> bool:
    """A link to a project that is reached anyway would repeat it, or loop."""
    if not folder.is_symlink():
        return False
    real = folder.resolve()
    return real.is_relative_to(root.resolve()) or any(each.resolve().is_relative_to(real) for each in folder.parents)


def _standards(config: Config) -> tuple[str, ...]:
    return ("standards",) if config.options.standards is None else config.options.standards


def _data_files(config: Config) -> set[str]:
    options = config.options
    return {str(absolute(config.root / name)) for name in (*options.catalogues, options.glossary) if name}
