"""Read a project's files in the background, and show how far that has got."""

import asyncio
from collections.abc import Sequence
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from uuid import uuid4

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.progress import Progress

from coherence_ls.lsp.worker import start_worker, stop_worker
from coherence_ls.project.loading import crashed, load_cached, load_file, may_crash, stamp
from coherence_ls.project.project import Project

_BYTES_WORTH_A_WORKER = 20_000  # less is read sooner than a process starts
_SECONDS_BETWEEN_REPORTS = 0.25


class Indexing:
    """One pass over the files that are unloaded now."""

    def __init__(self, projects: Sequence[Project]) -> None:
        self.files = [(project, path) for project in projects for path in project.unloaded()]
        self.finished = asyncio.Event()
        self._done = 0

    async def run(self) -> None:
        if self._is_small():
            for project, path in self.files:
                project.accept(path, load_file(project.job(path)))
        else:
            await self._run_in_worker()

    async def show(self, progress: Progress) -> None:
        """Runs beside `run`, so that a slow client does not hold it up."""
        token = str(uuid4())
        try:
            await progress.create_async(token)
        except JsonRpcException:  # the client would rather not show it
            return
        progress.begin(token, types.WorkDoneProgressBegin(title="Indexing", percentage=0))
        while not self.finished.is_set():
            message, percentage = f"{self._done}/{len(self.files)} files", 100 * self._done // len(self.files)
            progress.report(token, types.WorkDoneProgressReport(message=message, percentage=percentage))
            with suppress(TimeoutError):
                await asyncio.wait_for(self.finished.wait(), _SECONDS_BETWEEN_REPORTS)
        progress.end(token, types.WorkDoneProgressEnd())

    def _is_small(self) -> bool:
        total = 0
        for _, path in self.files:
            size, *_ = stamp(path) or (0,)
            total += size
            if total > _BYTES_WORTH_A_WORKER or may_crash(path):
                return False
        return True

    async def _run_in_worker(self) -> None:
        worker = None  # a warm cache does without it
        try:
            for project, path in self.files:
                await asyncio.sleep(0)  # let a keystroke in
                job = project.job(path)
                try:
                    if (result := load_cached(job)) is None:
                        worker = worker or start_worker()
                        result = await asyncio.wrap_future(worker.submit(load_file, job))
                except BrokenProcessPool:
                    result = crashed(path)
                    worker = None
                project.accept(path, result)
                self._done += 1
        finally:
            if worker:
                stop_worker(worker)
