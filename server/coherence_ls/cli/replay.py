"""Print the last run's report again, if nothing that it rested on has changed."""

import io
import os
from collections.abc import Callable, Iterable
from contextlib import redirect_stdout

import click
import msgspec

from coherence_ls.cli.selection import Selection
from coherence_ls.project import cache
from coherence_ls.project.inputs import digest


class _Run(msgspec.Struct, frozen=True):
    output: bytes
    status: int
    looked_at: list[bytes]  # the paths that documents led it to
    seen: str  # their digest


class Replay:
    def __init__(self, selection: Selection, *options: object) -> None:
        self._selection = selection
        self._options = repr((options, os.getcwd(), os.environ.get("GITHUB_WORKSPACE")))  # noqa: PTH109
        self._key = self._current_key()

    def play(self) -> int | None:
        """Gives the exit status, or None if the work has to be done."""
        stored = None if self._selection.has_remarks() else cache.get(self._key)
        run = stored and msgspec.msgpack.decode(stored, type=_Run)
        if not run or run.seen != _digest(run.looked_at):
            return None
        click.echo(run.output.decode(errors="surrogatepass"), nl=False)
        return run.status

    def record(self, report: Callable[[], int]) -> int:
        """Call what prints the report and gives the exit status. It must write nothing to standard error."""
        context = click.get_current_context()
        color, context.color = context.color, True  # the next run may be on a terminal
        with redirect_stdout(io.StringIO()) as output:
            status = report()
        context.color = color
        click.echo(output.getvalue(), nl=False)
        if self._key == self._current_key():  # or else a file changed during the run
            looked_at = sorted(map(os.fsencode, self._selection.looked_at()))
            run = _Run(output.getvalue().encode(errors="surrogatepass"), status, looked_at, _digest(looked_at))
            cache.put(self._key, msgspec.msgpack.encode(run))
        return status

    def _current_key(self) -> str:
        return cache.key(self._selection.digest().encode(), "report", self._options)


def _digest(paths: Iterable[bytes]) -> str:
    return digest(map(os.fsdecode, paths))
