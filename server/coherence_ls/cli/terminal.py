"""Write for a person: safe text, short paths, progress."""

import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import PurePath

import click

from coherence_ls.readers.progress import on_page

# Control characters, line separators, and the marks that reorder text.
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_FEW_FILES = 20
_BAR = 20


def printable(text: str) -> str:
    """Text that cannot drive a terminal. Each character keeps its place, so that carets line up."""
    return _CONTROL.sub(lambda match: " " if match[0].isspace() else "\ufffd", text)


def relative(path: str) -> str:
    """From the current folder, with `/`."""
    try:
        return os.path.relpath(path).replace(os.sep, "/")
    except ValueError:  # on another drive
        return path.replace(os.sep, "/")


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def say(message: str) -> None:
    """A line on standard error, which leaves standard output to the result."""
    # GitHub Actions obeys "##[command]" anywhere in a line of a log.
    click.echo(printable(message).replace("##[", "## ["), err=True)


@contextmanager
def progress() -> Iterator[Callable[[int, int], None]]:
    """Count the files and pages read, on a line of the terminal that is wiped afterwards."""
    on_terminal = sys.stderr.isatty()

    def show(done: int, total: int) -> None:
        if on_terminal and total > _FEW_FILES:
            click.echo(f"\r\x1b[KReading {done} of {total} files", err=True, nl=False)

    before = on_page.set(_show_page if on_terminal else None)
    try:
        yield show
    finally:
        on_page.reset(before)
        if on_terminal:
            click.echo("\r\x1b[K", err=True, nl=False)


def _show_page(path: str, done: int, total: int) -> None:
    bar = ("#" * (_BAR * done // total)).ljust(_BAR, ".")
    name = printable(PurePath(path).name[:36])
    click.echo(f"\r\x1b[K[{bar}] {name}, page {done} of {total}", err=True, nl=False)
