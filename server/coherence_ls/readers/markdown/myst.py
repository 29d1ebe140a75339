"""MyST's directives. Either fence may hold prose or code, so fences are swapped until colons mean prose."""

import re

from coherence_ls.model.document import Include

ADMONITIONS = "note|tip|hint|important|warning|caution|attention|danger|error|seealso"
CAPTIONED = ("figure", "table", "list-table")
_PROSE = re.compile(
    rf"{ADMONITIONS}|{'|'.join(CAPTIONED)}|admonition|tab-set|tab-item|dropdown|card|grid(?:-item(?:-card)?)?|div"
    r"|margin|sidebar|topic|only|container|epigraph|glossary|deprecated|version(?:added|changed)|prf:\w+"
)
_CODE = re.compile(r"code(?:-block|-cell)?|(?:literal)?include|math|mermaid|graphviz|raw|toctree|csv-table|eval-rst")
_FENCE = re.compile(
    r"^[ \t]*+(?P<fence>`{3,}+|~{3,}+|:{3,}+) *+(?:\{(?P<name>[\w:-]++)\})? *+(?P<rest>[^\r\n]*+)", re.M
)
# Each opens with its rarest sign, so that a long text is searched quickly.
_DIRECTIVE = re.compile(r"\{(?:(?<=```\{)|(?<=~~~\{)|(?<=:::\{))")
_COLONS_OR_ROLE = re.compile(r"\{(?:(?<=:::\{)|(?:ref|doc)\}`)")
_TARGET = re.compile(r"=(?<=\)=)[\r\n]")


def is_myst(text: str) -> bool:
    return bool(_COLONS_OR_ROLE.search(text) or _TARGET.search(text))


def with_colon_fences(text: str) -> tuple[str, list[Include]]:
    """The text, as long as before, and the files that it includes."""
    if not _DIRECTIVE.search(text):
        return text, []
    swaps: list[tuple[int, int, str]] = []
    includes = []
    opened: list[tuple[re.Match[str], bool]] = []  # each with whether it holds code
    for line in _FENCE.finditer(text):
        if (
            opened
            and not line["name"]
            and not line["rest"].strip()
            and line["fence"].startswith(opened[-1][0]["fence"])
        ):
            opening, is_code = opened.pop()
            if is_code == opening["fence"].startswith(":"):
                swaps += [(*each.span("fence"), "~" if is_code else ":") for each in (opening, line)]
        elif not (opened and opened[-1][1]) and (line["name"] or "`" not in line["rest"]):
            opened.append((line, _holds_code(line)))
            if line["name"] in ("include", "literalinclude") and line["rest"].strip():
                includes.append(_include(line))
    swaps += [(*opening.span("fence"), ":") for opening, is_code in opened if not is_code]
    parts, done = [], 0
    for start, end, sign in sorted(swaps):
        parts += [text[done:start], sign * (end - start)]
        done = end
    return "".join([*parts, text[done:]]), includes


def _holds_code(line: re.Match[str]) -> bool:
    name = line["name"] or ""
    return bool(_CODE.fullmatch(name)) if line["fence"].startswith(":") else not _PROSE.fullmatch(name)


def _include(line: re.Match[str]) -> Include:
    name, start = line["rest"].strip(), line.start("rest")
    is_markup = line["name"] == "include" and name.endswith(".md")
    return Include((name.lstrip("/"),), start, start + len(name), is_markup, searches_upward=name.startswith("/"))
