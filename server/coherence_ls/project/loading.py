"""From a file on disk to its facts: from the cache, in this process, or in worker processes."""

import os
import re
import signal
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from coherence_ls import readers
from coherence_ls.model.document import Outer
from coherence_ls.model.facts import Facts
from coherence_ls.project import cache
from coherence_ls.project.problem import cause
from coherence_ls.readers.decoding import check_size, decode, read_bytes
from coherence_ls.readers.progress import on_page

_BYTES_PER_WORKER = 150_000  # with less to do, starting a process costs more than it saves

Stamp = tuple[int, int, int] | None
"""Changes when a file does. None if there is no file."""


class Job(Struct, frozen=True):
    path: str
    language: str
    outer: Outer = ()


class Content(Struct, frozen=True, array_like=True):
    text: str
    facts: Facts


class Loaded(Struct, frozen=True, array_like=True):
    stamp: Stamp  # taken before reading, so that a change during the reading is noticed later
    content: Content | None
    error: str


def stamp(path: str) -> Stamp:
    try:
        status = os.stat(path)  # noqa: PTH116
    except OSError:
        return None
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns


def understand(job: Job, text: str) -> Content:
    from coherence_ls.extract.facts import extract  # compiles the grammar, which a warm cache does not need

    check_size(len(text))
    text = _well_formed(text)
    return Content(text, extract(readers.read(job.path, text, job.outer), job.language))


def _well_formed(text: str) -> str:
    """An editor can send half of a surrogate pair. What replaces it is as long in every position encoding."""
    try:
        text.encode()
    except UnicodeEncodeError:
        return re.sub("[\ud800-\udfff]", "\ufffd", text)
    return text


def _understand_file(job: Job, data: bytes) -> Content:
    if not readers.is_binary(job.path):
        return understand(job, decode(data))
    from coherence_ls.extract.facts import extract

    rendition = readers.render(job.path, data)
    check_size(len(rendition.text))
    return Content(rendition.text, extract(rendition.document, job.language))


def load_file(job: Job) -> bytes:
    """An encoded `Loaded`, which is cheap to send between processes. Never raises."""
    before = stamp(job.path)
    try:
        data = read_bytes(Path(job.path))
        key = _key(job, data)
        if (payload := cache.get(key)) is None:
            payload = msgspec.msgpack.encode(_with_path(_understand_file(job, data), ""))
            cache.put(key, payload)
    except Exception as error:
        return _failure(before, error)
    return _success(before, payload)


def unpack(path: str, result: bytes) -> Loaded:
    try:
        loaded = msgspec.msgpack.decode(result, type=Loaded)
    except msgspec.DecodeError as error:  # facts that do not fit their own types
        return Loaded(stamp(path), None, cause(error))
    return replace(loaded, content=_with_path(loaded.content, path)) if loaded.content else loaded


def load_files(jobs: list[Job]) -> Iterator[tuple[str, bytes]]:
    """The path and the result of `load_file` for each job, in any order."""
    sizes: dict[Job, int] = {}
    for job in jobs:
        if result := load_cached(job):
            yield job.path, result
        else:
            sizes[job], *_ = stamp(job.path) or (0,)
    missing = sorted(sizes, key=lambda job: -sizes[job])  # largest first, so that the workers finish together
    workers = min(cores(), len(missing), sum(sizes.values()) // _BYTES_PER_WORKER)
    is_apart = workers > 1 or any(may_crash(job.path) for job in missing)
    results = _in_workers(missing, max(workers, 1)) if is_apart else map(load_file, missing)
    yield from zip((job.path for job in missing), results, strict=True)


def may_crash(path: str) -> bool:
    """Whether the file is parsed by native code that a damaged one can bring down, so that a worker must read it."""
    return path.lower().endswith(".pdf")


def crashed(path: str) -> bytes:
    """What stands for the result of `load_file` when its process has died."""
    return msgspec.msgpack.encode(Loaded(stamp(path), None, "the process that was reading it died"))


def _in_workers(jobs: list[Job], workers: int) -> Iterator[bytes]:
    waiting = deque(jobs)
    while waiting:
        for result in _until_a_worker_dies(list(waiting), workers):
            waiting.popleft()
            yield result
        if waiting:  # a death fails all jobs, so only a run by itself shows whether this one was the cause
            suspect = waiting.popleft()
            yield from list(_until_a_worker_dies([suspect], 1)) or [crashed(suspect.path)]


def _until_a_worker_dies(jobs: list[Job], workers: int) -> Iterator[bytes]:
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    pool = ProcessPoolExecutor(workers, initializer=_prepare_worker, initargs=(on_page.get(),))
    try:
        with suppress(BrokenProcessPool):
            yield from pool.map(load_file, jobs)
    finally:
        pool.shutdown(cancel_futures=True)


def _prepare_worker(show_page: Callable[[str, int, int], None] | None) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to answer
    on_page.set(show_page)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def load_cached(job: Job) -> bytes | None:
    """What `load_file` would give, if that is in the cache."""
    before = stamp(job.path)
    try:
        payload = cache.get(_key(job, read_bytes(Path(job.path))))
    except Exception:  # `load_file` will meet it again, and report it
        return None
    return None if payload is None else _success(before, payload)


def _key(job: Job, data: bytes) -> str:
    return cache.key(data, readers.suffix(job.path), job.language, repr(job.outer))


def _with_path(content: Content, path: str) -> Content:
    """Cached facts hold no path, so they serve any copy of the file."""
    return replace(content, facts=replace(content.facts, document=replace(content.facts.document, path=path)))


def _success(before: Stamp, payload: bytes) -> bytes:
    return msgspec.msgpack.encode((before, msgspec.Raw(payload), ""))


def _failure(before: Stamp, error: Exception) -> bytes:
    return msgspec.msgpack.encode(Loaded(before, None, cause(error).encode(errors="replace").decode()))
