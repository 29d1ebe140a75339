"""Write a copy of a Word file with comments and tracked changes."""

import re
from collections.abc import Sequence
from copy import deepcopy
from io import BytesIO
from typing import NamedTuple

from docx.parts.document import DocumentPart

from coherence_ls.model.document import Span
from coherence_ls.model.finding import Edit
from coherence_ls.readers.binary import UnreadableError
from coherence_ls.readers.copies import ORIGINAL_VARIABLE
from coherence_ls.readers.word.body import Body
from coherence_ls.readers.word.inline import text_boxes
from coherence_ls.readers.word.package import open_package
from coherence_ls.readers.word.runs import Run, Runs
from coherence_ls.readers.word.xml import COMPATIBILITY, VALUE, Element, W, child, name

AUTHOR = "Coherence"

_NOT_IN_XML = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")
_WORD = re.compile(r"\s+|\S+")
# The schema fixes the order of the settings. These, and all of other namespaces, come after the variables.
_AFTER_VARIABLES = (
    "rsids", "attachedSchema", "themeFontLang", "clrSchemeMapping", "doNotIncludeSubdocsInStats",
    "doNotAutoCompressPictures", "forceUpgrade", "captions", "readModeInkLockDown", "smartTagType", "shapeDefaults",
    "doNotEmbedSmartTags", "decimalSymbol", "listSeparator",
)  # fmt: skip


class Remark(NamedTuple):
    start: int  # in the rendition
    end: int
    text: str
    edits: tuple[Edit, ...] = ()  # made as tracked changes: all of them, or none


class Reviewed(NamedTuple):
    data: bytes
    comments: int
    changes: int


def reviewed(data: bytes, rendition: str, remarks: Sequence[Remark], original: str) -> Reviewed:
    """`rendition` is the text that the remarks were made on. `original` is the way to it from the copy's folder."""
    main = open_package(data)
    body = Body(main)
    if body.text != rendition:
        raise UnreadableError("changed while it was being checked: run the command again")
    known = {comment.text for comment in main.comments if comment.author == AUTHOR} if remarks else set()
    new = [
        Remark(remark.start, remark.end, text, tuple(_narrowed(edit, rendition) for edit in remark.edits))
        for remark in remarks
        if (text := _NOT_IN_XML.sub("\ufffd", remark.text)) not in known  # or an earlier review made it
    ]
    edited = [(edit.span.start, edit.span.end) for remark in new for edit in remark.edits]
    writer = _Writer(main, body, Runs(body, [(remark.start, remark.end) for remark in new] + edited))
    changes = sum(writer.suggest(remark.edits) for remark in new if remark.edits)
    for remark in new:
        writer.comment(remark, rendition[remark.start : remark.end])
    _name_original(main.settings.element, _NOT_IN_XML.sub("\ufffd", original))
    main.save(stream := BytesIO())
    return Reviewed(stream.getvalue(), len(new), changes)


class _Writer:
    def __init__(self, main: DocumentPart, body: Body, runs: Runs) -> None:
        self._main = main
        self._note_marks = body.note_marks
        self._runs = runs
        self._changed: set[Run] = set()
        self._insertions: dict[Run, Element] = {}  # by the run that each follows

    def suggest(self, edits: tuple[Edit, ...]) -> bool:
        """Not if an edit would touch what is not text, such as an automatic number, or what is changed already."""
        targets = [self._runs.over(edit.span.start, edit.span.end) for edit in edits]
        for edit, runs in zip(edits, targets, strict=True):
            covered = sum(run.end - run.start for run in runs if run.is_text and run not in self._changed)
            if not runs or covered != edit.span.end - edit.span.start:
                return False
        for edit, runs in zip(edits, targets, strict=True):
            self._replace(runs, edit.text)
        return True

    def comment(self, remark: Remark, words: str) -> None:
        runs = self._runs.over(remark.start, remark.end) or self._runs.nearest(remark.start)
        first, last = runs[0].element, self._insertions.get(runs[-1], runs[-1].element)
        text = remark.text
        for place, host in self._hosts(first)[-1:]:
            first = last = host
            text = f"In this {place}, “{words}”: {text}"
        comment = self._main.comments.add_comment(text, AUTHOR, AUTHOR[0])
        comment._comment_elm.attrib.pop(f"{W}date")  # the same input gives the same output
        key = {f"{W}id": str(comment.comment_id)}
        _outside_deletion(first).addprevious(first.makeelement(f"{W}commentRangeStart", key))
        _outside_deletion(last).addnext(end := last.makeelement(f"{W}commentRangeEnd", key))
        reference = last.makeelement(f"{W}r")
        reference.append(last.makeelement(f"{W}commentReference", key))
        self._runs.add_after(end, reference)

    def _hosts(self, run: Element) -> list[tuple[str, Element]]:
        """The runs that call the note or hold the text box that a run is in, outermost last.

        Word has no comments in text boxes, and LibreOffice cannot open a file that has one in a note.
        """
        hosts = [("text box", host) for host in run.iterancestors(f"{W}r")]
        for note in run.iterancestors(f"{W}footnote", f"{W}endnote"):
            hosts += [(name(note), host) for host in self._note_marks[note].iterancestors(f"{W}r")]
        return hosts

    def _replace(self, runs: list[Run], text: str) -> None:
        self._changed.update(runs)
        for run in runs:
            run.element.addprevious(deletion := self._change(run.element, "del"))
            deletion.append(run.element)
            for written in run.element.findall(f"{W}t"):
                written.tag = f"{W}delText"
        if text:
            insertion = self._insertions[runs[-1]] = self._change(deletion, "ins")
            insertion.append(self._runs.text_run(runs[0].element, _NOT_IN_XML.sub("\ufffd", text)))
            self._runs.add_after(deletion, insertion)
        for choice in deletion.iterancestors(f"{COMPATIBILITY}Choice"):
            self._update_fallback(choice)

    def _update_fallback(self, choice: Element) -> None:
        """A text box is stored a second time, for older programs."""
        for fallback in choice.itersiblings(f"{COMPATIBILITY}Fallback"):
            for box, twin in zip(text_boxes(choice), text_boxes(fallback), strict=False):
                twin[:] = map(deepcopy, box)
                for change in twin.iter(f"{W}ins", f"{W}del"):
                    change.set(f"{W}id", self._runs.new_id())

    def _change(self, near: Element, kind: str) -> Element:
        return near.makeelement(W + kind, {f"{W}id": self._runs.new_id(), f"{W}author": AUTHOR})


def _outside_deletion(element: Element) -> Element:
    parent = element.getparent()
    return parent if parent is not None and name(parent) == "del" else element


def _narrowed(edit: Edit, rendition: str) -> Edit:
    """Without the whole words that stay at either end, which so keep their formatting: "700 mm" loses only "700"."""
    start, end = edit.span.start, edit.span.end
    old, new = _WORD.findall(rendition[start:end]), _WORD.findall(edit.text)
    while len(old) > 1 and new and old[-1].strip() == new[-1].strip():
        end -= len(old.pop())
        new.pop()
    while len(old) > 1 and new and old[0].strip() == new[0].strip():
        start += len(old.pop(0))
        new.pop(0)
    return Edit(Span(edit.span.path, start, end), "".join(new))


def _name_original(settings: Element, original: str) -> None:
    """In a document variable, which nobody sees and Word keeps."""
    variables = child(settings, "docVars")
    if variables is None:
        later = (tag for tag in settings.iterchildren("*") if name(tag) in _AFTER_VARIABLES or W not in str(tag.tag))
        position = next(map(settings.index, later), len(settings))
        settings.insert(position, variables := settings.makeelement(f"{W}docVars"))
    for variable in variables.findall(f"{W}docVar[@{W}name='{ORIGINAL_VARIABLE}']"):
        variables.remove(variable)
    variables.append(variables.makeelement(f"{W}docVar", {f"{W}name": ORIGINAL_VARIABLE, VALUE: original}))
