"""Make the projects that are timed: from the shared corpus, and from seeded generators."""

import json
import random
import shutil
from collections.abc import Iterable
from functools import cache
from pathlib import Path

_SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]
_THINGS = ("pump", "valve", "duct", "beam", "cable", "tank", "hatch", "ramp", "fan", "bracket", "panel", "drain")
_MEASURES = (("width", "mm"), ("mass", "kg"), ("pressure", "kPa"), ("current", "A"), ("length", "m"), ("delay", "s"))
_FILES_PER_FOLDER = 50
_STATEMENTS_PER_FILE = 100


def write(root: Path, files: Iterable[tuple[str, str]]) -> Path:
    for name, text in (("coherence.toml", ""), *files):
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, encoding="utf-8")
    return root


def case(shared: Path, name: str, root: Path) -> Path:
    """One of the labelled cases, with its standards."""
    folder = shared / "cases" / name
    standards = [shared / "corpus" / each for each in json.loads((folder / "case.json").read_bytes())["standards"]]
    files = {f"standards/{file.name}": file for file in standards}
    files |= {f"docs/{file.name}": file for file in (folder / "docs").iterdir()}
    return write(root, ((name, file.read_text(encoding="utf-8")) for name, file in files.items()))


def usual(shared: Path, root: Path) -> Path:
    """`docs/all.md`, 18 kB with a value in nearly every sentence, under its own standards and others: 500 kB."""
    case(shared, "library-accessibility", root)
    parts = sorted((root / "docs").iterdir())
    text = "\n".join(part.read_text(encoding="utf-8") for part in parts)
    shutil.rmtree(root / "docs")
    for name in json.loads((shared / "cases/electrical-en/case.json").read_bytes())["standards"]:
        shutil.copyfile(shared / "corpus" / name, root / "standards" / Path(name).name)
    return write(root, [("docs/all.md", text)])


@cache
def _corpus(shared: Path) -> str:
    files = sorted((shared / "corpus/software").rglob("*.md"))
    return "\n\n".join(file.read_text(encoding="utf-8") for file in files)


def prose(shared: Path, size: int, start: int = 0) -> str:
    """Real technical writing, from the first heading after `start`."""
    text = _corpus(shared)
    start = text.find("\n## ", start) + 1
    return text[start : start + size]


def workspace(shared: Path, root: Path, count: int, size: int) -> Path:
    """Stretches of real writing. Each file has a word of its own throughout, so that no cache can serve another."""
    chance = random.Random(count)

    def page() -> str:
        word, text = _word(chance), prose(shared, size, chance.randrange(len(_corpus(shared)) - 50_000))
        return f"# The {word}\n\n{text.replace(' the ', f' the {word} ')}"[:size]

    return write(root, ((f"pages/{number // _FILES_PER_FOLDER}/page-{number}.md", page()) for number in range(count)))


def dense(root: Path, statements: int) -> Path:
    """A quantity in every sentence. Each thing is stated about twice."""
    chance = random.Random(statements)
    things = [f"{_word(chance)} {chance.choice(_THINGS)}" for _ in range(statements // 2)]

    def sentence() -> str:
        number = chance.randrange(len(things))
        measure, unit = _MEASURES[number % len(_MEASURES)]
        limit = chance.choice(("is", "is", "shall be at least", "shall not exceed"))
        return f"The {measure} of the {things[number]} {limit} {10 + number % 900 + (chance.random() < 0.02)} {unit}."

    return _sheets(root, [sentence() for _ in range(statements)])


def one_term(root: Path, statements: int) -> Path:
    """Every statement is about the same thing, and one in fifty disagrees."""
    chance = random.Random(statements)
    widths = (900 if chance.random() > 0.02 else chance.randrange(800, 900) for _ in range(statements))
    return _sheets(root, [f"The clear width of the hatch is {width} mm in the {_word(chance)}." for width in widths])


def _sheets(root: Path, sentences: list[str]) -> Path:
    starts = range(0, len(sentences), _STATEMENTS_PER_FILE)
    texts = ("\n\n".join([f"# Sheet {start}", *sentences[start : start + _STATEMENTS_PER_FILE]]) for start in starts)
    return write(root, ((f"sheet-{number}.md", text) for number, text in enumerate(texts)))


def _word(chance: random.Random) -> str:
    return "".join(chance.choices(_SYLLABLES, k=3)) + "n"
