"""Import a TBX termbase, of the 2008 or the 2019 edition. No entity is expanded and nothing is fetched."""

from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from coherence_ls import knowledge
from coherence_ls.model.concepts import GlossaryEntry
from coherence_ls.project.problem import RefusalError
from coherence_ls.readers.decoding import read_bytes, tidy

DEPTH_LIMIT = 50  # a termbase has about ten levels
_FORBIDDEN = ("deprecated", "superseded", "notrecommended", "obsolete", "forbidden")


def read_tbx(path: Path) -> list[GlossaryEntry]:
    """One entry for each concept in each language that we read. A concept with no allowed term gives none."""
    root = _parse(read_bytes(path))
    if root.tag not in ("tbx", "martif"):
        raise RefusalError(f"is not a TBX file: its root is <{root.tag}>")
    return [
        entry
        for concept in _all(root, "conceptEntry", "termEntry")
        for language in _all(concept, "langSec", "langSet")
        if language.get("xml:lang", "en")[:2].lower() in knowledge.languages() and (entry := _entry(concept, language))
    ]


def _parse(data: bytes) -> Element:
    def refuse(*_: object) -> None:
        raise RefusalError("declares or uses XML entities, which are not read: export it without them")

    builder, parser = TreeBuilder(), expat.ParserCreate()
    parser.EntityDeclHandler = parser.SkippedEntityHandler = refuse
    parser.StartElementHandler = lambda tag, attributes: builder.start(tag.rpartition(":")[2], attributes)
    parser.EndElementHandler = lambda tag: builder.end(tag.rpartition(":")[2])
    parser.CharacterDataHandler = builder.data
    try:
        parser.Parse(data, True)
    except (expat.ExpatError, ValueError, LookupError) as error:
        raise RefusalError(f"is not well-formed XML: {error}") from error
    root = builder.close()
    level = [root]
    for _ in range(DEPTH_LIMIT):
        level = [child for element in level for child in element]
    if level:
        raise RefusalError(f"is nested deeper than the limit of {DEPTH_LIMIT} elements: export it again")
    return root


def _entry(concept: Element, language: Element) -> GlossaryEntry | None:
    groups = _all(language, "termSec", "tig", "ntig")
    terms = [(_text(term), _status(group)) for group in groups for term in _all(group, "term") if _text(term)]
    terms.sort(key=lambda term: not term[1].startswith("preferred"))
    allowed = [term for term, status in terms if not status.startswith(_FORBIDDEN)]
    forbidden = [term for term, status in terms if status.startswith(_FORBIDDEN)]
    shared = [part for part in concept if part.tag not in ("langSec", "langSet")]
    definitions = (_text(found) for scope in (language, *shared) for found in _typed(scope, "definition"))
    return GlossaryEntry(allowed[0], tuple(allowed[1:]), tuple(forbidden), next(definitions, "")) if allowed else None


def _status(group: Element) -> str:
    found = _typed(group, "administrativeStatus", "normativeAuthorization", "usageStatus")
    return next((_text(note).lower().replace(" ", "") for note in found), "")


def _all(parent: Element, *tags: str) -> Iterator[Element]:
    return (element for element in parent.iter() if element.tag in tags)


def _typed(parent: Element, *types: str) -> Iterator[Element]:
    """A data category is written as an attribute or as a tag."""
    return (element for element in parent.iter() if element.get("type", element.tag) in types)


def _text(element: Element) -> str:
    return tidy("".join(element.itertext()))
