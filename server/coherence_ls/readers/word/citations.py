"""Join the citations of Word's source manager to the entries of its bibliography."""

import re

from docx.oxml.parser import parse_xml
from docx.parts.document import DocumentPart

from coherence_ls.model.document import Mark, MarkKind
from coherence_ls.readers.word.body import Body
from coherence_ls.readers.word.package import related

_NAMESPACE = "http://schemas.openxmlformats.org/officeDocument/2006/bibliography"
_CITATION = re.compile(r"\s*CITATION\s")
_TAG = re.compile(r'(?:^\s*CITATION|\\m)\s+"?([^\s"]+)')  # CITATION Ame19 \l 1033 \m Bra20


def mark_citations(main: DocumentPart, body: Body) -> None:
    """An entry does not name its source, so it is known by the title. Citations without one are left as text."""
    citations = [field for field in body.inline.fields if _CITATION.match(field.instruction)]
    if not citations:
        return
    entries = [paragraph for paragraph in body.paragraphs if paragraph.style.name == "bibliography"]
    listed = set()
    for tag, title in _titles(main).items():
        if entry := next((paragraph for paragraph in entries if title.casefold() in paragraph.text.casefold()), None):
            entry.marks.append(
                Mark(MarkKind.ENTRY, entry.segments[0].start if entry.segments else 0, len(entry.text), tag)
            )
            listed.add(tag)
    for field in citations:
        if (result := field.result) and result.end is not None:
            tags = [tag for tag in _TAG.findall(field.instruction) if tag in listed]
            result.paragraph.marks += [Mark(MarkKind.CITATION, result.start, result.end, tag) for tag in tags]


def _titles(main: DocumentPart) -> dict[str, str]:
    lists = [parse_xml(part.blob) for part in related(main, "customXml") if _NAMESPACE.encode() in part.blob]
    return {
        source.findtext(f"{{{_NAMESPACE}}}Tag", ""): title
        for sources in lists
        for source in sources
        if (title := source.findtext(f"{{{_NAMESPACE}}}Title", "").strip())
    }
