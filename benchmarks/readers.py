"""Time each reader on real files: read from cold, and again after a keystroke in 20 kB.

python benchmarks/readers.py FILE_OR_FOLDER...
"""

import gc
import sys
import time
from pathlib import Path
from statistics import median

from coherence_ls import readers
from coherence_ls.readers.decoding import decode

KEYSTROKE_FILE = 20_000
MOST_FILES = 60


def read(path: Path, data: bytes) -> tuple[int, float]:
    """The length of the file's text, and the CPU time to read it."""
    text = "" if readers.is_binary(path.name) else decode(data)
    began = time.process_time()
    if readers.is_binary(path.name):
        text = readers.render(str(path), data).text
    else:
        readers.read(str(path), text)
    return len(text), time.process_time() - began


def keystroke(path: Path, text: str) -> float:
    readers.read(str(path), text)
    times = []
    for place in range(0, len(text), 100):
        edited = f"{text[:place]}x{text[place:]}"
        began = time.process_time()
        readers.read(str(path), edited)
        times.append(time.process_time() - began)
    return median(times)


def measure(suffix: str, paths: list[Path]) -> None:
    paths = sorted(paths, key=lambda path: path.stat().st_size)
    read(paths[0], paths[0].read_bytes())  # this one pays for the imports
    paths = paths[1:][:: len(paths) // MOST_FILES + 1]
    results = [read(path, path.read_bytes()) for path in paths]
    size, seconds = sum(size for size, _ in results), sum(seconds for _, seconds in results)
    typing = ""
    if not readers.is_binary(paths[-1].name):
        text = "\n\n".join(decode(path.read_bytes()) for path in reversed(paths))[:KEYSTROKE_FILE]
        typing = f"{keystroke(paths[-1], text) * 1000:.1f} ms"
    print(f"| `{suffix}` | {len(paths)} | {size / 1e3:,.0f} | {size / seconds / 1e6:.1f} | {typing} |")


def main(places: list[str]) -> None:
    gc.disable()  # as in `coherence check`
    files = sorted(file for place in map(Path, places) for file in (place, *place.rglob("*")) if file.is_file())
    print("| Format | Files | kB of text | MB/s | Keystroke |\n|---|--:|--:|--:|--:|")
    for suffix in readers.KNOWN_SUFFIXES:
        if len(paths := [file for file in files if file.suffix.lower() == suffix]) > 1:
            measure(suffix, paths)


if __name__ == "__main__":
    main(sys.argv[1:])
