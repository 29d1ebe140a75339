"""What kept part of a job from being done."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec import Struct

from coherence_ls.readers.binary import UnreadableError


class Problem(Struct, frozen=True, order=True):
    path: str  # absolute
    message: str

    def __str__(self) -> str:
        return f"{self.path}: {self.message}"


class RefusalError(UnreadableError):
    """A file that we decline to read. The message says why."""


def cause(error: Exception) -> str:
    """An exception, in words for the user."""
    if isinstance(error, UnreadableError):
        return str(error)
    if isinstance(error, OSError):
        return f"cannot be read: {error.strerror or error}"
    return f"internal error, please report it: {type(error).__name__}: {error}"


@contextmanager
def reporting(path: str, errors: dict[str, str]) -> Iterator[None]:
    """An exception over one file takes down nothing else."""
    try:
        yield
    except Exception as error:
        errors[path] = cause(error)
