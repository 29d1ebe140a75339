"""Time the server and the commands beside Vale, and print a table in Markdown. It needs Linux.

python -m benchmarks.speed SHARED [SECTION...] [--quick] [--vale PROGRAM]
"""

import argparse
import compileall
import random
import shutil
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median, quantiles

import coherence_ls
from benchmarks.timing import inputs
from benchmarks.timing.commands import COHERENCE, Cost, run
from benchmarks.timing.editor import Editor, digits, words

Row = tuple[str, str, str]  # what, measured, goal
_CASES = {
    "coap-telemetry": "design.md",
    "electrical-es": "memoria.md",
    "mail-relay": "design.adoc",
    "rural-drainage": "specification.rst",
}
_DOCUMENT = "docs/all.md"
_HUMAN_PAUSE = 0.15  # seconds between keys, in which the server turns to the other documents
_REQUESTS = ("hover", "definition", "references", "completion", "codeAction", "inlayHint", "documentSymbol")
_COMMANDS = (
    ("check", "--format", "sarif"),
    ("check", "--diff"),
    ("tuples", "docs"),
    ("ask", "How wide must a ramp be?"),
    ("explain", "limit-violated"),
    ("review", "-o", "review.html"),
    ("index",),
    ("glossary",),
    ("rules",),
)


class Bench:
    """A quick one has a tenth of the large inputs, and fewer repeats."""

    def __init__(self, shared: Path, vale: str, scratch: Path, quick: bool) -> None:
        self.shared, self._vale, self._scratch = shared, vale, scratch
        self.scale, self.repeats, self.keys = (10, 1, 60) if quick else (1, 3, 200)
        self.cache = self.folder()
        self.usual = inputs.usual(shared, self.folder())

    def folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self._scratch))

    def best(self, measure: Callable[[], Cost]) -> Cost:
        return min(measure() for _ in range(self.repeats))

    def vale(self, path: Path) -> Cost:
        return run([self._vale, "--config", self.shared / "vale/vale.ini", path], self._scratch, self.cache)

    def command(self, root: Path, *arguments: str) -> Cost:
        return run([*COHERENCE, *arguments], root, self.cache)

    def cold(self, root: Path) -> Cost:
        return run([*COHERENCE, "check"], root, self.folder())

    def document(self, size: int) -> Path:
        return inputs.write(self.folder(), [(_DOCUMENT, inputs.prose(self.shared, size))])

    def typing(self, what: str, root: Path, name: str, goal: str, keys: int = 0, pause: float = 0) -> Iterator[Row]:
        with Editor(root, name, self.cache) as editor:
            editor.rest()
            for kind in (digits, words):
                times = editor.press(kind(editor.text, keys or self.keys), pause)
                yield f"Keystroke, {what}: {kind.__name__}", _spread(times), goal


def keystrokes(bench: Bench) -> Iterator[Row]:
    vale = bench.best(lambda: bench.vale(bench.usual / _DOCUMENT)).wall
    goal = f"p95 ≤ {vale * 100:.0f} ms, a tenth of Vale"
    yield from bench.typing("18 kB full of values, 500 kB of standards", bench.usual, _DOCUMENT, goal)
    plain = shutil.copytree(bench.usual, bench.folder() / "plain")
    inputs.write(plain, [(_DOCUMENT, inputs.prose(bench.shared, 20_000))])
    yield from bench.typing("20 kB of prose, 500 kB of standards", plain, _DOCUMENT, goal)
    for case, name in _CASES.items():
        yield from bench.typing(f"{case}/{name}", inputs.case(bench.shared, case, bench.folder()), f"docs/{name}", "")
    yield from bench.typing(
        "in a standard", bench.usual, "standards/ada-2010-ch3-ch4.md", "", bench.keys // 10, _HUMAN_PAUSE
    )


def tree(bench: Bench) -> Iterator[Row]:
    software = shutil.copytree(bench.shared / "corpus/software", bench.folder() / "tree", copy_function=shutil.copyfile)
    for folder in (software, *filter(Path.is_dir, software.rglob("*"))):
        folder.chmod(0o755)
    count = 10_000 // bench.scale
    for what, root in (("corpus/software", software), (f"{count:,} quantities", inputs.dense(bench.folder(), count))):
        yield from _tree(bench, what, root)


def _tree(bench: Bench, what: str, root: Path) -> Iterator[Row]:
    def after_an_edit() -> Cost:
        with min(root.rglob("*.md")).open("a", encoding="utf-8") as file:
            file.write("\nMore.\n")
        return bench.command(root, "check")

    vale = bench.best(lambda: bench.vale(root))
    yield f"`check`, {what}: cold", _against(bench.best(lambda: bench.cold(root)), vale), "≥ 1×"
    bench.command(root, "check")
    yield f"`check`, {what}: warm", _against(bench.best(lambda: bench.command(root, "check")), vale), "≥ 4×"
    yield f"`check`, {what}: one file changed", _against(bench.best(after_an_edit), vale), ""


def large(bench: Bench) -> Iterator[Row]:
    size = 1_000_000 // bench.scale
    yield from bench.typing(f"{size // 1000:,} kB", bench.document(size), _DOCUMENT, "p95 ≤ 100 ms", bench.keys // 4)
    root = bench.document(2 * size)
    yield f"`check`, one file of {size // 500:,} kB: cold", _against(bench.cold(root), bench.vale(root)), "≥ 20×"


def scaling(bench: Bench) -> Iterator[Row]:
    makers: list[tuple[str, int, Callable[[int], Path]]] = [
        ("bytes in one file", 200_000, bench.document),
        ("quantities", 1000, lambda count: inputs.dense(bench.folder(), count)),
        ("statements of one term", 1000, lambda count: inputs.one_term(bench.folder(), count)),
    ]
    for what, size, make in makers:
        size //= bench.scale
        small, big = (bench.cold(make(each)).cpu for each in (size, 10 * size))
        yield f"{size:,} to {10 * size:,} {what}", f"{small:.1f} to {big:.1f} CPU s: {big / small:.1f}×", "≤ 12×"


def start(bench: Bench) -> Iterator[Row]:
    yield "`--version`", f"{bench.best(lambda: bench.command(bench.usual, '--version')).wall:.2f} s", "≤ 0.1 s"
    cache, times = bench.folder(), []
    for _ in range(1 + bench.repeats):
        with Editor(bench.usual, _DOCUMENT, cache) as editor:
            times.append(editor.first_diagnostics)
            editor.rest()
    yield "First diagnostics: cold", f"{times[0]:.2f} s", ""
    yield "First diagnostics: warm", f"{min(times[1:]):.2f} s", "≤ 1 s"


def others(bench: Bench) -> Iterator[Row]:
    bench.command(bench.usual, "tuples", ".")
    for arguments in _COMMANDS:
        yield f"`{' '.join(arguments)}`", f"{bench.command(bench.usual, *arguments).wall:.2f} s", ""
    with Editor(bench.usual, _DOCUMENT, bench.cache) as editor:
        editor.rest()
        places = random.Random(1).sample(range(len(editor.text)), 20)
        for request in _REQUESTS:
            yield f"Request `{request}`", _spread([editor.ask_at(f"textDocument/{request}", at) for at in places]), ""


def memory(bench: Bench) -> Iterator[Row]:
    with Editor(bench.usual, _DOCUMENT, bench.cache) as editor:
        editor.rest()
        before = editor.cpu_seconds()
        time.sleep(3)
        yield "CPU in 3 idle seconds", f"{editor.cpu_seconds() - before:.2f} s", "0"
        yield "Memory, 18 kB with 500 kB of standards", f"{editor.megabytes():.0f} MB", "≤ 150 MB"
    edits, sizes = 20_000 // bench.scale, []
    with Editor(inputs.case(bench.shared, "coap-telemetry", bench.folder()), "docs/README.md", bench.cache) as editor:
        keys = list(words(editor.text, edits))
        for done in range(0, edits, edits // 4):
            editor.press(keys[done : done + edits // 4])
            sizes.append(f"{editor.megabytes():.0f}")
    yield f"Memory after each quarter of {edits:,} edits", f"{', '.join(sizes)} MB", "flat"


def workspace(bench: Bench) -> Iterator[Row]:
    count = 5000 // bench.scale
    root = shutil.copytree(bench.usual, bench.folder() / "workspace")
    with Editor(root, _DOCUMENT, bench.cache) as editor:
        editor.rest()
        inputs.workspace(bench.shared, root, count, 2000)
        times = editor.press(words(editor.text, bench.keys // 2), pause=0.05)
        yield f"Keystroke while {count:,} new files are indexed: words", _spread(times), "as with one"
        editor.rest()
        for kind in (digits, words):
            times = editor.press(kind(editor.text, bench.keys))
            yield f"Keystroke among {count:,} files: {kind.__name__}", _spread(times), "as with one"
        yield f"Memory of the server, {count:,} files of 2 kB", f"{editor.megabytes():.0f} MB", ""
    with Editor(root, _DOCUMENT, bench.cache) as editor:
        yield f"First diagnostics among {count:,} files: warm", f"{editor.first_diagnostics:.2f} s", ""


def huge(bench: Bench) -> Iterator[Row]:
    count = 10_000 // bench.scale
    cost = bench.cold(inputs.workspace(bench.shared, bench.folder(), count, 10_000))
    measured = f"{cost.wall:.0f} s; largest process {cost.megabytes:,.0f} MB"
    yield f"`check`, {count:,} files of 10 kB: cold", measured, "≤ 1,500 MB"


def _spread(times: list[float]) -> str:
    return f"median {median(times) * 1000:.0f} ms, p95 {quantiles(times, n=20, method='inclusive')[-1] * 1000:.0f} ms"


def _against(ours: Cost, vale: Cost) -> str:
    return f"{ours.wall:.2f} s ({ours.cpu:.1f} CPU); Vale {vale.wall:.2f} s: {vale.wall / ours.wall:.1f}×"


SECTIONS = {each.__name__: each for each in (keystrokes, tree, large, scaling, start, others, memory, workspace, huge)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("shared", type=Path, help="the folder that holds cases/, corpus/ and vale/")
    parser.add_argument("sections", nargs="*", help=f"any of {', '.join(SECTIONS)}; by default all")
    parser.add_argument("--quick", action="store_true", help="a tenth of each large input")
    parser.add_argument("--vale", default="vale", help="the program")
    options = parser.parse_intermixed_args()
    if unknown := set(options.sections) - SECTIONS.keys():
        parser.error(f"there is no section {min(unknown)}")
    if not shutil.which(options.vale):
        parser.error(f"{options.vale} is not found: name the program with --vale")
    compileall.compile_dir(Path(coherence_ls.__file__).parent, quiet=1)  # as an installation does
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(options.shared.resolve(), options.vale, Path(scratch), options.quick)
        print("| What | Measured | Goal |\n|---|---|---|")
        for name in options.sections or SECTIONS:
            began = time.perf_counter()
            for row in SECTIONS[name](bench):
                print(f"| {' | '.join(row)} |", flush=True)
            print(f"{name} took {time.perf_counter() - began:.0f} s", file=sys.stderr)


if __name__ == "__main__":
    main()
