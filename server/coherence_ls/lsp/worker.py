"""A process that reads files. A busy thread would hold the GIL and delay keystrokes."""

import multiprocessing
import os
import signal
from concurrent.futures import ProcessPoolExecutor
from multiprocessing.process import BaseProcess
from threading import Thread


def start_worker() -> ProcessPoolExecutor:
    # Not forked: the server has threads, and a fork would copy their locks.
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), initializer=_prepare)


def stop_worker(worker: ProcessPoolExecutor) -> None:
    """At once: Python would not exit before the file that is being read is finished."""
    worker.shutdown(wait=False, cancel_futures=True)
    for process in multiprocessing.active_children():
        process.terminate()


def _prepare() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_exit_with, args=(multiprocessing.parent_process(),), daemon=True).start()


def _exit_with(server: BaseProcess) -> None:
    """An editor that kills the server must not leave us behind."""
    server.join()
    os._exit(1)
