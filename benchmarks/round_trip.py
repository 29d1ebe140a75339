"""Compare a project's findings against its standards with those against the table that `tuples` writes of them.

python benchmarks/round_trip.py PROJECT...   (each a folder with its standards in `standards/`)
"""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

COHERENCE = Path(sys.executable).with_name("coherence")


def run(folder: Path, *arguments: str) -> bytes:
    return subprocess.run([COHERENCE, *arguments], cwd=folder, stdout=subprocess.PIPE, check=False).stdout


def breaches(folder: Path) -> set[tuple[str, str]]:
    """Where a value is reported as contradicting a standard."""
    return {
        (finding["file"], str(finding["range"]))
        for finding in json.loads(run(folder, "check", "--format", "json"))["findings"]
        if finding["severity"] != "hint" and finding["kind"] in ("numerical", "attribute")
        if any(other["file"].startswith("standards/") for other in finding["related"])
    }


def values(folder: Path) -> int:
    return len(json.loads(run(folder, "tuples", "standards", "--format", "json"))["tuples"])


def compare(project: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch, "project")
        shutil.copytree(project, copy, ignore=shutil.ignore_patterns("standards", "coherence.toml"))
        (copy / "standards").mkdir()
        (copy / "standards" / "table.csv").write_bytes(run(project, "tuples", "standards", "--format", "csv"))
        text, table = breaches(project), breaches(copy)
        print(
            f"{project.name}: {values(copy)} of {values(project)} statements come back;",
            f"findings: {len(text & table)} both ways,",
            f"{len(text - table)} by the text only, {len(table - text)} by the table only",
        )


if __name__ == "__main__":
    for name in sys.argv[1:]:
        compare(Path(name).resolve())
