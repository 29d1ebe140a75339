"""Run a command, and say what it cost."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

COHERENCE = (sys.executable, "-c", "from coherence_ls.cli import main; main()")


class Cost(NamedTuple):
    wall: float
    cpu: float
    megabytes: float  # the peak of its largest process


def environment(cache: Path) -> dict[str, str]:
    return os.environ | {"COHERENCE_CACHE_DIR": str(cache)}


def run(command: Sequence[str | Path], folder: Path, cache: Path) -> Cost:
    """Status 1 means findings. Any higher one stops the benchmark, since a run that fails is quick."""
    with tempfile.TemporaryFile() as errors:
        began = time.perf_counter()
        process = subprocess.Popen(
            command, cwd=folder, env=environment(cache), stdout=subprocess.DEVNULL, stderr=errors
        )
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - began
        process.returncode = os.waitstatus_to_exitcode(status)
        errors.seek(0)
        if b"Traceback" in (said := errors.read()) or process.returncode not in (0, 1):
            sys.exit(f"{command} failed in {folder}: {said.decode()[:2000]}")
    return Cost(wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)
