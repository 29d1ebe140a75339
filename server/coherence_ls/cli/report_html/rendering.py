"""Fill the templates. Whatever they are given is escaped, and the page's policy runs only its own script."""

from base64 import b64encode
from collections import Counter
from hashlib import sha256
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from coherence_ls import __version__
from coherence_ls.cli.report_html.contents import Contents, Sheet
from coherence_ls.cli.report_html.reliance import picture
from coherence_ls.cli.terminal import counted, printable
from coherence_ls.model.document import PLACEHOLDER
from coherence_ls.project.problem import Problem

_FOLDER = Path(__file__).parent / "page"
_SIGNATURE = b'<meta name="generator" content="coherence'
_HEAD = 512  # bytes
_BATCH = 100  # how many findings, waivers or documents are shown at a time
_MANY_ROWS = 3000  # beyond this, a table is built only when it is opened


def is_report(path: Path) -> bool:
    with path.open("rb") as file:
        return _SIGNATURE in file.read(_HEAD)


def render(contents: Contents, problems: list[Problem]) -> str:
    style, script = ((_FOLDER / name).read_text(encoding="utf-8") for name in ("report.css", "report.js"))
    statements, references = _totals(contents.statements), _totals(contents.references)
    limits = sum(len(clause.unanswered) for clause in contents.clauses)
    names = contents.names
    environment = _environment(is_large=statements.total() + references.total() + limits > _MANY_ROWS)
    return environment.get_template("report.jinja").render(
        contents=contents,
        version=__version__,
        style=Markup(style),
        script=Markup(script),
        style_hash=_hash(style),
        script_hash=_hash(script),
        problems=[(names.of(problem.path), names.in_problem(problem.message)) for problem in problems],
        severities=Counter(card.finding.severity for card in contents.cards),
        kinds=Counter(card.finding.kind for card in contents.cards),
        statements=statements,
        references=references,
        unanswered=limits,
        picture=picture(contents.ties, contents.standards) if contents.ties else None,
    )


def _totals(sheets: list[Sheet]) -> Counter[str]:
    return Counter(row.status for sheet in sheets for row in sheet.rows)


def _environment(is_large: bool) -> Environment:
    environment = Environment(
        loader=FileSystemLoader(_FOLDER),
        autoescape=True,
        finalize=_visible,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
    )
    environment.filters["counted"] = counted
    environment.globals |= {"batch": _BATCH, "is_large": is_large}
    return environment


def _visible(value: object) -> object:
    """No control character of a document may reorder or hide the text around it."""
    if isinstance(value, str) and not isinstance(value, Markup):
        return printable(value).replace(PLACEHOLDER, "[…]")
    return value


def _hash(text: str) -> str:
    return "sha256-" + b64encode(sha256(text.encode()).digest()).decode()
