"""Tell the HTML pages that people write from those that tools build, which could only repeat their source."""

import re
from collections.abc import Collection, Iterable
from pathlib import Path

from coherence_ls import readers

_BUILD_FOLDERS = {"_build", "build", "_site", "site", "dist", "public", "target", "htmlcov"}
_TEMPLATE_FOLDERS = {"templates", "_templates", "_layouts", "layouts", "_includes", "partials", "overrides"}
_GENERATOR = re.compile(rb"<meta [^<>]*?name=[\"']?generator\b", re.IGNORECASE)
_SITE_BUILDER = re.compile(
    rb"<meta [^<>]*?content=[\"']?(?:coherence|mkdocs|zensical|docusaurus|hugo|jekyll|doxygen|rustdoc|javadoc|antora"
    rb"|astro|vitepress|gatsby|pdoc|quarto)|_static/documentation_options\.js|generated using mdBook",
    re.IGNORECASE,
)
_HEAD = 8192  # bytes


def is_page(path: str) -> bool:
    return path.lower().endswith((".html", ".htm", ".xhtml"))


def built_pages(documents: Collection[str], standards: Iterable[str], root: Path) -> set[str]:
    pages = [Path(path) for path in documents if is_page(path)]
    others = (path for path in (*documents, *standards) if not is_page(path) and not readers.is_spreadsheet(path))
    sources = {Path(path).with_suffix("") for path in others if not path.lower().endswith(".pdf")} if pages else set()
    names = {source.name for source in sources}
    return {str(page) for page in pages if page.with_suffix("") in sources or _is_built(page, root, names)}


def _is_built(page: Path, root: Path, names: set[str]) -> bool:
    if (_BUILD_FOLDERS | _TEMPLATE_FOLDERS).intersection(page.relative_to(root).parts):
        return True
    head = _head(page)
    return bool(_SITE_BUILDER.search(head) or (page.stem in names and _GENERATOR.search(head)))


def _head(page: Path) -> bytes:
    try:
        if not page.is_file():
            return b""
        with page.open("rb") as file:
            return file.read(_HEAD)
    except OSError:  # loading will meet it again, and report it
        return b""
