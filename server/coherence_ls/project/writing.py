"""Change a user's file whole or not at all. Every write outside the cache goes through `write_atomically`."""

import codecs
import os
import shutil
import stat
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from coherence_ls.project.boundary import confine
from coherence_ls.project.problem import RefusalError
from coherence_ls.readers.decoding import read_bytes

CHANGED = "was changed by another program after it was read, and is left as it is: run the command again"
_MARKS = (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE, codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


def write_atomically(path: Path, data: bytes, *, replacing: bytes | None = None) -> None:
    """Create or replace a file, keeping its permissions, its owner and any symbolic link to it.

    With `replacing`, refuse unless the file still holds those bytes; a missing file counts as empty.
    Raises RefusalError, and then nothing has changed.
    """
    _confine_link(path)
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".coherence-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            if target.exists():
                _take_over(target, draft)  # before any private text is in it
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with _taking_turns(target.parent):
            if replacing is not None and bytes_or_nothing(target) != replacing:
                raise RefusalError(CHANGED)
            draft.replace(target)
    except OSError as error:
        raise RefusalError(f"cannot be written: {error.strerror or error}") from error
    finally:
        with suppress(OSError):
            draft.unlink()


def bytes_or_nothing(path: Path) -> bytes:
    _confine_link(path)
    return read_bytes(path) if path.exists() else b""


def encode_like(data: bytes, old: str, new: str) -> bytes:
    """`new` in the encoding of `data`, with its byte order mark. Refuses unless `data` spells exactly `old`."""
    from bs4.dammit import UnicodeDammit

    found = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    if found.unicode_markup != old:
        raise RefusalError(CHANGED)
    encoding = found.original_encoding or "utf-8"
    mark = next(filter(data.startswith, _MARKS), b"")
    if mark + old.encode(encoding, errors="replace") != data:
        raise RefusalError("is in an encoding that could not be written back unchanged: save it as UTF-8")
    try:
        return mark + new.encode(encoding)
    except UnicodeEncodeError as error:
        raise RefusalError(f"is in {encoding}, which has no “{new[error.start]}”: save it as UTF-8") from error


def line_end(text: str) -> str:
    """The ending that most lines of a text have."""
    both = text.count("\r\n")
    counts = {"\n": text.count("\n") - both, "\r\n": both, "\r": text.count("\r") - both}
    return max(counts, key=counts.__getitem__)


@contextmanager
def _taking_turns(folder: Path) -> Iterator[None]:
    """Or two of our processes could both find a file unchanged, and one would undo the other's work."""
    with ExitStack() as stack:
        if sys.platform != "win32":
            import fcntl

            with suppress(OSError):  # some network file systems have no locks
                stack.callback(os.close, handle := os.open(folder, os.O_RDONLY))
                fcntl.flock(handle, fcntl.LOCK_EX)
        yield


def _confine_link(path: Path) -> None:
    if path.is_symlink():
        confine(path, path.absolute().parent)


def _take_over(target: Path, draft: Path) -> None:
    status = target.stat()
    if not stat.S_ISREG(status.st_mode):
        raise RefusalError("is not an ordinary file")
    if not status.st_mode & 0o222 or not os.access(target, os.W_OK):  # a rename would get round this
        raise RefusalError("is read-only")
    if hasattr(os, "chown"):
        for owner, group in ((-1, status.st_gid), (status.st_uid, -1)):
            with suppress(PermissionError):  # only an administrator may give a file away
                os.chown(draft, owner, group)
    shutil.copystat(target, draft)
