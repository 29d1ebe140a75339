"""Each target feeds bytes to a parser and all that lies behind it. Only a result or a clear refusal is right."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from coherence_ls import readers
from coherence_ls.extract.facts import extract
from coherence_ls.project import asking
from coherence_ls.project.config import Config, ConfigError, Options, find_config
from coherence_ls.project.project import Project
from coherence_ls.readers.binary import UnreadableError
from tools.fuzz import containers

_STANDARDS = {
    "en": "The width of the ramp shall be at least 36 in (915 mm). The slope of the ramp shall not exceed 1:12.",
    "es": "La anchura de la rampa será como mínimo de 1,20 m. La pendiente de la rampa no superará el 8 %.",
}
_CITING = "The width of the ramp is 2 m (9 ft), as RFC 2616 and ISO 9001:2008 say.\n\nThe ramp is 3 m wide.\n"


class Target(NamedTuple):
    run: Callable[[bytes, Path], None]  # gets an empty folder
    tests: str  # the strings in these tests are the first inputs


def _text(data: bytes) -> str:
    """An editor can send a lone surrogate, for which the byte FF stands."""
    return "\ud83d".join(part.decode(errors="ignore") for part in data.split(b"\xff"))


def _judge(project: Project, texts: dict[str, str]) -> None:
    for name, text in texts.items():
        project.set_text(str(project.config.root / name), text)
    for path in project.paths():
        project.coverage(path)
        project.citations(path)
        for finding in project.findings(path):
            edits = (edit.span for fix in finding.fixes for edit in fix.edits)
            for span in (finding.span, *(related.span for related in finding.related), *edits):
                assert 0 <= span.start <= span.end <= len(project.text(span.path)), finding.code
    internal = [problem.message for problem in project.problems if "internal error" in problem.message]
    assert not internal, internal[0]


@cache
def _project(folder: Path, kind: str, language: str = "auto") -> Project:
    """One for each kind of input, which then arrives as an edit."""
    return Project(Config(folder / kind, Options(language=language)))


def _document(suffix: str, data: bytes, folder: Path) -> None:
    name = "standards/a.csv" if suffix == "csv" else f"a.{suffix}"
    _judge(_project(folder, suffix), {name: _text(data), "b.md": _CITING})


def _prose(language: str, data: bytes, folder: Path) -> None:
    """The second half is also a standard, so that odd values meet each other."""
    text = _text(data)
    texts = {"a.md": text, "standards/a.md": f"{_STANDARDS[language]}\n\n{text[len(text) // 2 :]}"}
    _judge(_project(folder, language, language), texts)


def _question(data: bytes, folder: Path) -> None:
    if not (project := _project(folder, "question")).paths():
        _judge(project, {f"standards/{language}.md": text for language, text in _STANDARDS.items()})
    asking.ask(project, _text(data))


def _binary(suffix: str, wrap: Callable[[bytes], bytes], data: bytes, folder: Path) -> None:
    with suppress(UnreadableError):
        extract(readers.render(f"a.{suffix}", wrap(data)).document, "auto")


def _settings(name: str, configuration: str, data: bytes, folder: Path) -> None:
    (folder / "coherence.toml").write_text(configuration)
    (folder / name).write_bytes(data)
    with suppress(ConfigError):
        _judge(Project(find_config(folder, folder)), {"a.md": _CITING})
    for file in folder.iterdir():
        file.unlink()


TARGETS = {
    "markdown": Target(partial(_document, "md"), "readers/test_[md][ai]*.py"),
    "mdx": Target(partial(_document, "mdx"), "readers/test_dialects.py"),
    "plain": Target(partial(_document, "txt"), "readers/test_plain.py"),
    "rst": Target(partial(_document, "rst"), "readers/test_rst.py"),
    "asciidoc": Target(partial(_document, "adoc"), "readers/test_asciidoc.py"),
    "html": Target(partial(_document, "html"), "readers/test_html.py"),
    "latex": Target(partial(_document, "tex"), "readers/test_latex.py"),
    "bibtex": Target(partial(_document, "bib"), "project/test_markup.py"),
    "csv": Target(partial(_document, "csv"), "*/test_[st][ha][eb]*.py"),
    "comments": Target(partial(_document, "md"), "project/test_suppression.py"),
    "english": Target(partial(_prose, "en"), "[ec][xh]*/test_*.py"),
    "spanish": Target(partial(_prose, "es"), "*/test_spanish*.py"),
    "question": Target(_question, "search/test_ask.py"),
    "word": Target(partial(_binary, "docx", containers.word), "readers/test_word.py"),
    "xlsx": Target(partial(_binary, "xlsx", containers.workbook), "*/test_[st][ha][eb]*.py"),
    "pdf": Target(partial(_binary, "pdf", containers.pdf), "readers/test_pdf.py"),
    "configuration": Target(partial(_settings, "coherence.toml", ""), "*/test_conf*.py"),
    "glossary": Target(partial(_settings, "g.csv", 'glossary = "g.csv"'), "project/test_glossary.py"),
    "tbx": Target(partial(_settings, "g.tbx", 'glossary = "g.tbx"'), "project/test_glossary.py"),
    "register": Target(partial(_settings, "r.csv", 'catalogues = ["r.csv"]'), "checks/test_references.py"),
    "rfc-index": Target(partial(_settings, "r.txt", 'catalogues = ["r.txt"]'), "checks/test_references.py"),
    "waivers": Target(partial(_settings, "coherence-waivers.jsonl", ""), "*/test_[wb]a[id]*.py"),
    "feedback": Target(partial(_settings, "coherence-feedback.jsonl", ""), "*/test_[fb][ea][ed]*.py"),
}
