"""The work that no keystroke waits for: following the disk, indexing, and updating the other documents."""

import asyncio
import gc
import logging
from collections.abc import Awaitable, Callable

from pygls.progress import Progress

from coherence_ls.lsp.indexing import Indexing
from coherence_ls.lsp.publishing import Publisher
from coherence_ls.lsp.watching import Watcher
from coherence_ls.lsp.workspace import Workspace
from coherence_ls.project.problem import cause
from coherence_ls.project.project import Project

_PAUSE_SECONDS = 0.05  # other documents wait for a pause in the typing
_LONG_PAUSE_SECONDS = 0.4  # and closed ones for a longer one


class Chore:
    """Work that runs when asked for, never twice at once, and again if it was asked for meanwhile."""

    def __init__(self, work: Callable[[], Awaitable[None]], on_error: Callable[[str], None]) -> None:
        self._work = work
        self._on_error = on_error
        self._wanted = False
        self._task: asyncio.Task[None] | None = None

    def request(self) -> None:
        self._wanted = True
        if not self.is_busy:
            self._task = asyncio.create_task(self._run())

    @property
    def is_busy(self) -> bool:
        return self._task is not None and not self._task.done()

    def stop(self) -> None:
        if self._task:
            self._task.cancel()

    async def _run(self) -> None:
        while self._wanted:
            self._wanted = False
            try:
                await self._work()
            except Exception as error:
                logging.exception("Background work failed")
                self._on_error(cause(error))


class Background:
    def __init__(self, workspace: Workspace, publisher: Publisher, on_update: Callable[[], None]) -> None:
        """`on_update` is called when an open document may be judged anew without having been typed in."""
        self.progress: Progress | None = None  # if the client shows it
        self.watcher = Watcher(workspace, self.rescan, publisher.show_error)
        self._workspace = workspace
        self._publisher = publisher
        self._on_update = on_update
        self._due: set[str] = set()  # closed files whose reports may be out of date
        self._disk_changed = False
        self._last_edit = 0.0
        self._frozen: set[Project] = set()
        self._reports: set[asyncio.Task[None]] = set()
        # One chore both lists and reads files, so a change that comes during the reading is never lost.
        self._indexer = Chore(self._index, publisher.show_error)
        self._updater = Chore(self._update_others, publisher.show_error)
        self._sweeper = Chore(self._update_closed, publisher.show_error)

    def index(self) -> None:
        self._indexer.request()

    def rescan(self) -> None:
        self._disk_changed = True
        self._indexer.request()

    def update_others(self) -> None:
        self._last_edit = asyncio.get_running_loop().time()
        self._updater.request()

    def update_all(self) -> None:
        self._due.update(*(project.paths() for project in self._workspace.projects.values()))
        self.index()

    async def until_indexed(self) -> None:
        while self._indexer.is_busy:
            await asyncio.sleep(_PAUSE_SECONDS)

    async def until_idle(self) -> None:
        while any(chore.is_busy for chore in (self._indexer, self._updater, self._sweeper)):
            await asyncio.sleep(_PAUSE_SECONDS)

    def stop(self) -> None:
        for part in (self._indexer, self._updater, self._sweeper, self.watcher):
            part.stop()

    async def _index(self) -> None:
        if self._disk_changed:
            self._disk_changed = False
            self._workspace.rescan()
        if await self.watcher.follow():
            self._workspace.rescan()
        indexing = Indexing(list(self._workspace.projects.values()))
        if indexing.files and self.progress:
            report = asyncio.create_task(indexing.show(self.progress))
            self._reports.add(report)  # the event loop holds its tasks only weakly
            report.add_done_callback(self._reports.discard)
        try:
            await indexing.run()
            self._workspace.catch_up()
            gc.disable()  # judging builds much that lasts, and one collection follows
            await self._publish({*self._workspace.buffers, *self._publisher.reports, *self._publisher.outdated()})
            self._workspace.warm_up()
            await self._publish(self._publisher.outdated())
        finally:
            gc.enable()
            indexing.finished.set()
        self._rest_collector()

    def _rest_collector(self) -> None:
        """Take the index out of the garbage collector's sight, or a full collection would fall on some keystroke."""
        projects = set(self._workspace.projects.values())
        dropped, self._frozen = not self._frozen <= projects, projects
        if dropped:
            gc.unfreeze()
        gc.collect(2 if dropped else 0)
        gc.freeze()

    async def _pause(self, seconds: float) -> None:
        """Wait until nothing has been typed for so long."""
        while (wait := self._last_edit + seconds - asyncio.get_running_loop().time()) > 0:
            await asyncio.sleep(wait)

    async def _update_others(self) -> None:
        await self._pause(_PAUSE_SECONDS)
        if any(project.unloaded() for project in self._workspace.projects.values()):
            self.index()  # closing a document may have listed new files
        await self._publish(self._publisher.outdated())

    async def _publish(self, paths: set[str]) -> None:
        for path in sorted(paths):
            buffer = self._workspace.buffers.get(path)
            if not buffer:
                self._due.add(path)
            elif not self._workspace.is_indexing(buffer):
                self._publisher.publish(path)
                await asyncio.sleep(0)  # let a keystroke in
        self._publisher.ask_for_a_pull()
        self._publisher.show_problems()
        if not paths.isdisjoint(self._workspace.buffers):
            self._on_update()
        self._sweeper.request()

    async def _update_closed(self) -> None:
        """Stops for indexing, which asks for it again when it is done."""
        while self._due:
            await asyncio.sleep(0)
            await self._pause(_LONG_PAUSE_SECONDS)
            if any(project.unloaded() for project in self._workspace.projects.values()):
                return
            self._publisher.publish(self._due.pop())
        self._publisher.ask_for_a_pull()
        self._publisher.show_problems()
