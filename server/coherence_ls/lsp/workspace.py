"""The editor's folders and open documents, and the projects that they belong to."""

import os
from pathlib import Path

from coherence_ls import readers
from coherence_ls.lsp.buffer import Buffer
from coherence_ls.model.finding import Finding
from coherence_ls.project.config import Config, ConfigError, Options, config_file, find_config
from coherence_ls.project.loading import load_file
from coherence_ls.project.problem import Problem
from coherence_ls.project.project import Project

_MOST_FILES = 2000  # in a larger project, keeping every closed file judged would slow down the typing


class Workspace:
    """A project is made when one of its documents is opened, or if a folder has a configuration or standards."""

    def __init__(self) -> None:
        self.folders: list[Path] = []
        self.buffers: dict[str, Buffer] = {}
        self.projects: dict[Path, Project] = {}
        self._config_problems: dict[str, Problem] = {}  # by the path of the buffer that met it
        self._behind: set[Buffer] = set()  # edited since the projects last read them
        self._as_saved: set[Buffer] = set()  # that a project knows only as the same text on disk, until `warm_up`

    def open(self, buffer: Buffer) -> None:
        self.close(buffer.path)
        self.buffers[buffer.path] = buffer
        known = list(self.projects.values())
        buffer.home = self._home(buffer.path)
        # A new project may own documents that are open already, or replace one whose configuration has changed.
        for affected in [buffer] if buffer.home in known else self.buffers.values():
            affected.home = self._home(affected.path)
            self._share(affected)

    def edited(self, buffer: Buffer) -> None:
        """The projects learn of it at `catch_up`."""
        self._behind.add(buffer)

    def catch_up(self) -> None:
        self._behind.update(each for each in self._as_saved if not all(_knows(p, each) for p in each.holders))
        while self._behind:
            self._as_saved.discard(buffer := self._behind.pop())
            for project in buffer.holders:
                project.set_text(buffer.path, buffer.text)

    def warm_up(self) -> None:
        """Cached facts give the first findings sooner, but a keystroke is quick only once each block has been read."""
        self._behind |= self._as_saved
        self.catch_up()

    def close(self, path: str) -> None:
        self._config_problems.pop(path, None)
        if buffer := self.buffers.pop(path, None):
            self.warm_up()  # or a project that never had the buffer would not look at the disk again
            for project in buffer.holders:
                project.close(path)

    def rescan(self) -> None:
        """Read the configurations and list the files again. Outside the folders, only open documents keep a project."""
        before = list(self.projects.values())
        self._config_problems.clear()
        for buffer in self.buffers.values():
            buffer.home = self._home(buffer.path)
        declared = [folder for folder in self.folders if config_file(folder) or (folder / "standards").is_dir()]
        roots = [*declared, *(root for root in self.projects if self._is_in_a_folder(root))]
        homes = [buffer.home for buffer in self.buffers.values()] + [self._project_at(root) for root in roots]
        self.projects = {home.config.root: home for home in homes if home}
        for project in self.projects.values():
            if project in before:
                project.refresh()
        for buffer in self.buffers.values():
            self._share(buffer)

    def is_indexing(self, buffer: Buffer) -> bool:
        return bool(buffer.home and buffer.home.unloaded())

    def findings(self, buffer: Buffer) -> list[Finding]:
        """None until the whole project is read: what looks wrong may be excused by a file still to come."""
        if buffer.home and buffer.home in buffer.holders and not self.is_indexing(buffer):
            return buffer.home.findings(buffer.path)
        return []

    def home_of_closed(self, path: str) -> Project | None:
        """The project that shows findings in a closed file."""
        project = self._reader_of(path)
        if not project or len(project.files.paths) > _MOST_FILES:
            return None
        return project if self._is_in_a_folder(Path(path)) and not project.unloaded() else None

    def as_on_disk(self, uri: str, path: str) -> Buffer | None:
        """Stands in for a document that is not open, for the length of one request."""
        project = self._reader_of(path)
        return Buffer(uri, path, 0, project.lines(path), project, [project]) if project else None

    def is_standard(self, path: str) -> bool:
        """For any project, under this name or the one that a link leads to."""
        names = {path, os.path.realpath(path)}
        return any(project.is_standard(name) for project in self.projects.values() for name in names)

    def problems(self) -> set[Problem]:
        of_projects = ((*project.problems, *project.expert.notices) for project in self.projects.values())
        return set(self._config_problems.values()).union(*of_projects)

    def _reader_of(self, path: str) -> Project | None:
        """The nearest project, if it has read the file. An editor could not open a binary one."""
        project = next((self.projects[parent] for parent in Path(path).parents if parent in self.projects), None)
        return project if project and project.has(path) and not readers.is_binary(path) else None

    def _is_in_a_folder(self, path: Path) -> bool:
        return any(map(path.is_relative_to, self.folders))

    def _project_at(self, root: Path) -> Project | None:
        return self._home(str(root / "any file")) if root.is_dir() else None

    def _home(self, path: str) -> Project | None:
        try:
            config = self._config(Path(path))
        except ConfigError as error:
            self._config_problems[path] = error.problem
            return None
        if config.root not in self.projects or self.projects[config.root].config != config:
            self.projects[config.root] = Project(config)
        return self.projects[config.root]

    def _config(self, file: Path) -> Config:
        folder = next((parent for parent in file.parents if parent in self.folders), None)
        config = find_config(file, folder or file.parent)
        if config.file or folder:
            return config
        # A stray file may lie in a home folder: read its neighbours and `standards/`, but not all that is below.
        return Config(config.root, Options(exclude=("*/",)))

    def _share(self, buffer: Buffer) -> None:
        """Give the buffer's text to the projects that own the file, and to no other."""
        holders = [project for project in self.projects.values() if project.owns(buffer.path)]
        for project in self.projects.values():
            if project in holders and project not in buffer.holders:
                self._give(project, buffer)
            elif project in buffer.holders and project not in holders:
                project.close(buffer.path)
        buffer.holders = holders

    def _give(self, project: Project, buffer: Buffer) -> None:
        """While a project is being indexed, the cache may stand in for a text that is as it was saved."""
        unloaded = project.unloaded()
        if buffer.path in unloaded:
            project.accept(buffer.path, load_file(project.job(buffer.path)))
        if unloaded and _knows(project, buffer):
            self._as_saved.add(buffer)
        else:
            project.set_text(buffer.path, buffer.text)


def _knows(project: Project, buffer: Buffer) -> bool:
    return project.has(buffer.path) and project.text(buffer.path) == buffer.text
