"""Fuzz some targets, by default all, in one process. Prints each distinct failure once, with its input.

python -m tools.fuzz [--seconds N] [--samples FOLDER] [TARGET...]
"""

import argparse
import ast
import re
import sys
import tempfile
import traceback
from collections.abc import Iterator
from pathlib import Path

import atheris

_TESTS = Path(__file__).parents[2] / "tests"
_AWKWARD = [
    b"1e999",
    b"1e-999",
    b"9" * 400,
    b"0",
    b"-0",
    b"-5",
    b"1/0",
    b"0:0",
    b"\0",
    b"\xff",
    b"\r",
    b"\n\n",
    b"[" * 30,
]
_LONGEST = 2000


def _seeds(pattern: str) -> Iterator[bytes]:
    """The strings of some tests, each also with an awkward number in place of its own."""
    nodes = (node for file in sorted(_TESTS.glob(pattern)) for node in ast.walk(ast.parse(file.read_bytes())))
    strings = [node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)]
    for number, string in enumerate(string for string in strings if len(string) > 20):
        yield (seed := string.encode(errors="replace"))
        yield re.sub(rb"\d+", _AWKWARD[number % len(_AWKWARD)], seed, count=number % 3)


def _samples(folder: Path | None, name: str) -> Iterator[bytes]:
    """The start and the middle of each real file in the target's own subfolder."""
    for file in sorted(folder.glob(f"{name}/*")) if folder else ():
        content = file.read_bytes()
        yield content[:_LONGEST]
        yield content[len(content) // 2 :][:_LONGEST]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=40)
    parser.add_argument("--samples", type=Path, help="real files to start from, in a subfolder for each target")
    parser.add_argument("targets", nargs="*", help="names in tools/fuzz/targets.py")
    arguments = parser.parse_args()
    atheris.instrument_imports(include=["coherence_ls"]).__enter__()  # for good: readers are imported on first use
    from tools.fuzz.targets import TARGETS

    names = arguments.targets or list(TARGETS)
    scratch = Path(tempfile.mkdtemp(prefix="coherence-fuzz-"))
    (root := scratch / "project").mkdir()
    (corpus := scratch / "corpus").mkdir()
    for choice, name in enumerate(names):
        for number, seed in enumerate([*_seeds(TARGETS[name].tests), *_samples(arguments.samples, name)]):
            (corpus / f"{name}-{number}").write_bytes(bytes([choice]) + seed)
    escaped = ("".join(f"\\x{byte:02x}" for byte in word[:60]) for word in _AWKWARD)
    (words := scratch / "dictionary").write_text("".join(f'"{word}"\n' for word in escaped))
    seen = set()

    def run(data: bytes) -> None:
        name = names[data[0] % len(names)] if data else names[0]
        try:
            TARGETS[name].run(data[1:], root)
        except Exception as error:
            if (kind := (name, re.sub(r"\d+|'.*'", "", str(error)))) not in seen:
                seen.add(kind)
                print(f"FAILED {name} {data[1:]!r}\n{traceback.format_exc(-2)}", flush=True)

    options = f"-max_total_time={arguments.seconds} -max_len={_LONGEST} -timeout=30 -dict={words} -print_final_stats=1"
    atheris.Setup([sys.argv[0], *options.split(), f"-artifact_prefix={scratch}/", str(corpus)], run)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
