"""Run a command in this process, in the current folder."""

import gc
import json

from click.testing import CliRunner

from coherence_ls.cli import coherence

STANDARD = "The height of the flight screen shall be at least 2 m.\n"
WRONG = "The height of the flight screen is 1.8 m.\n"


def run(*arguments):
    try:
        return CliRunner().invoke(coherence, arguments, catch_exceptions=False)
    finally:
        gc.enable()


def report(*arguments):
    return json.loads(run("check", "--format", "json", *arguments).stdout)


def ids(*arguments):
    return [finding["id"] for finding in report(*arguments)["findings"]]
