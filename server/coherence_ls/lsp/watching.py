"""Notice changes on disk. Many editors do not watch files for a server, and none watches outside its folders."""

import asyncio
import os
from collections.abc import Callable, Iterable
from pathlib import Path

from lsprotocol import types

from coherence_ls import readers
from coherence_ls.lsp.workspace import Workspace
from coherence_ls.project import waivers
from coherence_ls.project.expertise import FEEDBACK, TRAINED_FILE
from coherence_ls.project.files import StandardsEntry
from coherence_ls.project.ignore import Ignore
from coherence_ls.project.project import Project
from coherence_ls.project.walk import is_readable, walk

_CONFIGURATION_FILES = (
    "coherence.toml",
    "pyproject.toml",
    ".gitignore",
    waivers.FILE_NAME,
    FEEDBACK.name,
    TRAINED_FILE,
)
_TERMBASES = (".tbx", ".xml")
_QUIET_MILLISECONDS = 200  # changes are gathered until there has been none for this long


def client_watchers() -> types.RegistrationParams:
    """The editor's own watchers also work where ours do not, as on some network drives."""
    names = [*_CONFIGURATION_FILES, *(f"*{suffix}" for suffix in (*readers.KNOWN_SUFFIXES, *_TERMBASES))]
    options = types.DidChangeWatchedFilesRegistrationOptions([types.FileSystemWatcher(f"**/{name}") for name in names])
    return types.RegistrationParams([types.Registration("files", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)])


class Watcher:
    """Watches folders one by one, not whole trees: ignored ones can use up all the watches that the system allows."""

    def __init__(self, workspace: Workspace, on_change: Callable[[], None], on_error: Callable[[str], None]) -> None:
        self._workspace = workspace
        self._on_change = on_change
        self._on_error = on_error
        self._folders: set[Path] = set()
        self._task: asyncio.Task[None] | None = None
        self._lifeline: asyncio.Task[object] | None = None

    async def follow(self) -> bool:
        """Watch what the workspace now needs. True if that is something new, where a change may have been missed."""
        folders = _folders_to_watch(self._workspace)
        if folders == self._folders:
            return False
        self.stop()
        self._folders = folders
        if folders:
            stop = asyncio.Event()
            self._task = asyncio.create_task(self._watch(folders, stop))
            # A cancelled watch runs on for seconds. So `stop` ends it, once this task is cancelled by us or at exit.
            self._lifeline = asyncio.create_task(stop.wait())
            self._lifeline.add_done_callback(lambda _: stop.set())
            await asyncio.sleep(0)  # the task sets its watches before it first waits
        return True

    def stop(self) -> None:
        if self._lifeline:
            self._lifeline.cancel()

    def notice(self, paths: Iterable[str]) -> None:
        paths = set(paths)
        if not self._folders.isdisjoint(map(Path, paths)):
            self._folders = set()  # a folder that was replaced has lost its watch
            self._on_change()
        elif any(map(self._matters, paths)):
            self._on_change()

    def _matters(self, path: str) -> bool:
        file, projects = Path(path), self._workspace.projects.values()
        if any(path == project.glossary.path for project in projects):
            return True
        if file.name in _CONFIGURATION_FILES or any(path in project.catalogues.paths for project in projects):
            return True
        if any(path in project.includes.sought() and not project.owns(path) for project in projects):
            return True
        if buffer := self._workspace.buffers.get(path):  # its text overrides the disk, so only a first save counts
            return any(path not in project.files.paths for project in buffer.holders)
        if is_readable(file.name):
            return any(project.owns(path) or project.is_standard(path) for project in projects)
        return os.path.isdir(path) and any(  # noqa: PTH112
            file.is_relative_to(project.config.root) or project.is_standard(path) for project in projects
        )

    async def _watch(self, folders: set[Path], stop: asyncio.Event) -> None:
        from watchfiles import Change, awatch  # not needed to answer `initialize`

        try:
            async for changes in awatch(
                *folders,
                watch_filter=None,
                recursive=False,
                step=_QUIET_MILLISECONDS,
                stop_event=stop,
                ignore_permission_denied=True,
            ):
                # Windows calls a folder modified whenever a file in it is.
                self.notice(path for change, path in changes if change != Change.modified or Path(path) not in folders)
        except FileNotFoundError:  # a folder went while the watches were being set
            self.notice(map(str, folders))
        except (OSError, RuntimeError) as error:
            self._on_error(f"changes on disk may go unnoticed: {error}")


def _folders_to_watch(workspace: Workspace) -> set[Path]:
    """With all their parents, where a configuration may appear."""
    folders = {Path(path).parent for path in workspace.buffers}.union(*map(_folders_of, workspace.projects.values()))
    folders.update(workspace.folders)
    return set(filter(os.path.isdir, folders.union(*(folder.parents for folder in folders))))


def _folders_of(project: Project) -> set[Path]:
    root, options = project.config.root, project.config.options
    ignore = Ignore(root, options.exclude)
    folders = {root, *map(Path, set(map(os.path.dirname, project.files.paths)))}
    folders.update(StandardsEntry(root, written).base for written in options.standards or ["standards"])
    folders.update(Path(path).parent for path in project.catalogues.paths)
    folders.update([Path(project.glossary.path).parent] if project.glossary.path else [])

    def skips(path: str, is_folder: bool) -> bool:
        if not is_folder or ignore.ignores(path, is_folder):
            return True
        folders.add(Path(path))
        return False

    list(walk(root, skips, []))
    return folders
