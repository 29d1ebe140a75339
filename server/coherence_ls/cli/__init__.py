"""Commands and output formats."""

import gc
import os
import sys
from importlib import import_module
from typing import Any

import click

from coherence_ls import __version__

COMMANDS = (
    "ask",
    "check",
    "explain",
    "feedback",
    "glossary",
    "index",
    "init",
    "review",
    "rules",
    "serve",
    "train",
    "tuples",
    "waive",
)
"""Each is a module here, with a function of the same name. It imports the heavy layers only when it runs."""


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return getattr(import_module(f"{__name__}.{cmd_name}"), cmd_name) if cmd_name in COMMANDS else None

    def invoke(self, ctx: click.Context) -> Any:
        """Answer whatever goes wrong with a message, and a status that cannot pass for "findings"."""
        try:
            return super().invoke(ctx)
        except (click.ClickException, click.exceptions.Exit, BrokenPipeError):
            raise
        except KeyboardInterrupt:
            ctx.exit(130)
        except Exception as error:
            from coherence_ls.cli.terminal import say
            from coherence_ls.project.problem import cause

            say(f"error: {error if isinstance(error, OSError) else cause(error)}")
            ctx.exit(2)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, message="coherence %(version)s")
@click.pass_context
def coherence(ctx: click.Context) -> None:
    """Find incoherences in technical documents."""
    if os.environ.get("NO_COLOR"):
        ctx.color = False


def main() -> None:
    # Our arrays are small: more threads would only slow numpy's start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if reconfigure := getattr(sys.stdout, "reconfigure", None):
        reconfigure(errors="backslashreplace")  # a console in a legacy encoding cannot print "≥"
    try:
        coherence()
    finally:
        gc.freeze()  # or Python would search all that was built for garbage, only to exit
