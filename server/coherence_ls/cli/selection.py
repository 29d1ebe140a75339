"""From the paths on a command line to projects, and the files chosen in each."""

import gc
import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from coherence_ls.cli.terminal import progress, relative, say
from coherence_ls.project import inputs
from coherence_ls.project.config import Config, ConfigError, absolute, find_config
from coherence_ls.project.files import FORMATS
from coherence_ls.project.ignore import parents_in_repository
from coherence_ls.project.problem import Problem, cause
from coherence_ls.project.project import Project
from coherence_ls.project.sources import why_skipped
from coherence_ls.project.walk import is_readable
from coherence_ls.readers.copies import original_of

_OLD_WORD = "is in the old format of Word 97–2003: save it from Word as .docx, or exclude it"


class Selection:
    def __init__(self, named: Sequence[str]) -> None:
        gc.disable()  # a command is short, and builds much that has no cycles
        self._projects: dict[Path, Project] = {}
        self._chosen: dict[Path, set[str]] = {}
        self._problems: set[Problem] = set()
        # Reviewed copies go last, so that an original which is also asked for is known to be.
        for path in sorted(map(absolute, named or ["."]), key=lambda path: bool(original_of(path))):
            self._add(path)

    def load(self, whole: bool = True) -> Iterator[tuple[Project, list[str]]]:
        """Each project with its chosen files. Unless `whole`, no other file is read."""
        for root, chosen in sorted(self._chosen.items()):
            project = self._projects[root]
            if chosen:
                with progress() as show:
                    project.load(show, only=None if whole else chosen)
                yield project, [path for path in project.paths() if path in chosen]

    def digest(self) -> str:
        """Changes with what is chosen, and with any file of its projects."""
        return repr(
            [
                (sorted(self._chosen[root]), project.config, inputs.digest(inputs.named(project)))
                for root, project in sorted(self._projects.items())
            ]
        )

    def looked_at(self) -> set[str]:
        return {path for project in self._projects.values() for path in project.looked_at()}

    def has_remarks(self) -> bool:
        """Whether `report_problems` has anything to say."""
        return bool(self.problems() or self._notices())

    def add_problem(self, problem: Problem) -> None:
        self._problems.add(problem)

    def problems(self) -> list[Problem]:
        """What kept the job from being done in full."""
        return sorted(self._all_problems() - self._elsewhere())

    def obstacles(self) -> list[Problem]:
        """The problems that put every finding in doubt: all but those of single documents."""
        return [problem for problem in self.problems() if not self._is_document(problem.path)]

    def report_problems(self) -> bool:
        """Print what could not be done, and say whether there was any."""
        for notice in self._notices():
            say(f"note: {relative(notice.path)}: {notice.message}")
        problems = self.problems()
        for problem in problems:
            say(f"error: {relative(problem.path)}: {problem.message}")
        return bool(problems)

    def _all_problems(self) -> set[Problem]:
        return self._problems.union(*(project.problems for project in self._projects.values()))

    def _elsewhere(self) -> set[Problem]:
        """The problems of documents that were not asked for. They must not fail a check of the others."""
        chosen = {path for paths in self._chosen.values() for path in paths}
        found = (problem for project in self._projects.values() for problem in project.problems)
        return {problem for problem in found if problem.path not in chosen and self._is_document(problem.path)}

    def _notices(self) -> list[Problem]:
        return sorted(self._elsewhere().union(*(project.expert.notices for project in self._projects.values())))

    def _is_document(self, path: str) -> bool:
        """Read by some project, and a standard of none."""
        readers = [project for project in self._projects.values() if path in project.files.paths]
        return bool(readers) and not any(project.is_standard(path) for project in readers)

    def _add(self, path: Path) -> None:
        try:
            path.stat()
            config = find_config(path, _fallback_root(path))
        except ConfigError as error:
            self._problems.add(error.problem)
            return
        except OSError as error:
            self._problems.add(Problem(str(path), cause(error)))
            return
        if config.root not in self._projects:
            self._projects[config.root] = Project(config)
            _note_standards_above(config)
        project = self._projects[config.root]
        left_out = self._leave_out_copies(path, project) + self._leave_out_old_word(path, project)
        chosen = _files_at(path, project)
        self._chosen.setdefault(config.root, set()).update(chosen)
        nested = [root for root in project.files.nested if root.is_relative_to(path)]
        for root in nested:
            self._add(root)
        if not chosen and not nested and not left_out:
            self._explain_nothing(path)

    def _leave_out_copies(self, path: Path, project: Project) -> list[str]:
        """Of an original and its reviewed copies, one is read: a copy only if it alone is named."""
        copies, chosen = project.files.copies, self._chosen.get(project.config.root, set())
        if str(path) in copies and copies[str(path)] not in {copies.get(other, other) for other in chosen}:
            project.want_copy(str(path))
        left = [copy for copy in copies if Path(copy).is_relative_to(path) and copy not in project.files.paths]
        for copy in left:
            say(f"note: {relative(copy)}: skipped, because it is a reviewed copy of {relative(copies[copy])}")
        return left

    def _leave_out_old_word(self, path: Path, project: Project) -> list[str]:
        """A .doc file fails the run only if it is named."""
        left = sorted(file for file in project.files.old_word if Path(file).is_relative_to(path))
        for file in left:
            if file == str(path):
                self._problems.add(Problem(file, _OLD_WORD))
            else:
                say(f"note: {relative(file)}: skipped, because it {_OLD_WORD}")
        return left

    def _explain_nothing(self, path: Path) -> None:
        if path.is_dir():
            say(f"note: {relative(str(path))}: holds no document that is read ({FORMATS})")
        elif is_readable(path.name):
            say(f"note: {relative(str(path))}: skipped, because {why_skipped(path)}")
        else:
            self._problems.add(Problem(str(path), f"is not in a format that can be read ({FORMATS})"))


def _note_standards_above(config: Config) -> None:
    """With no configuration, a run in a subfolder does not see the standards, and would pass for a clean one."""
    if config.file or (config.root / "standards").is_dir():
        return
    for folder in parents_in_repository(config.root) or [config.root.parent]:
        if (folder / "standards").is_dir() and not config.root.is_relative_to(folder / "standards"):
            above = relative(str(folder))
            say(f"note: {above}/standards: not used from this folder: run `coherence init {above}`, or work from there")
            return


def _fallback_root(path: Path) -> Path:
    if path.is_relative_to(Path.cwd()):
        return Path.cwd()
    return path if path.is_dir() else path.parent


def _files_at(path: Path, project: Project) -> list[str]:
    if str(path) in project.files.paths:
        return [str(path)]
    prefix = str(path).rstrip(os.sep) + os.sep
    found = [file for file in project.files.paths if file.startswith(prefix)]
    if not found and path != path.resolve():  # the project knows a linked file by its real name
        return _files_at(path.resolve(), project)
    return found
