"""Fields: turn those that point somewhere into marks, and report those that are broken or out of date.

A field keeps the text that Word last computed for it, until someone updates it.
"""

import re
from collections import defaultdict
from collections.abc import Iterator

from msgspec import Struct

from coherence_ls.model.document import BlockKind, Defect, Mark, MarkKind
from coherence_ls.readers.word.body import Body
from coherence_ls.readers.word.numbering import BULLET, Number, written
from coherence_ls.readers.word.paragraph import Paragraph, Stretch

CODE = "stale-field"

_TOKEN = re.compile(r'"([^"]*)"|(\\.|[^\s"\\]+)')
_REFERENCES = ("REF", "PAGEREF", "NOTEREF")
_NUMBER_SWITCHES = {"\\r", "\\w", "\\n"}
_KEEPS_TEXT = {"\\h", "\\*", "mergeformat", "charformat", "lower", "upper", "caps", "firstcap"}
_SEQUENCE_FORMS = {
    "ROMAN": "upperRoman",
    "roman": "lowerRoman",
    "ALPHABETIC": "upperLetter",
    "alphabetic": "lowerLetter",
}
_COUNTERS = re.compile(r"\d+|[^\W\d]+")
_LONGEST_QUOTE = 80
_UPDATE = "In Word, select all and press F9."


class _Field(Struct, frozen=True):
    kind: str  # "REF"
    words: list[str]  # the rest of its instruction
    result: Stretch

    def after(self, switch: str) -> list[str]:
        return [word for before, word in zip(self.words, self.words[1:], strict=False) if before.lower() == switch]

    @property
    def switches(self) -> set[str]:
        return {word.lower() for word in self.words[1:]}


def resolve_fields(body: Body) -> list[Defect]:
    """Also adds the marks for links, references and bookmarks to the body's paragraphs."""
    fields = list(_fields(body))
    bookmarks = {name.lower(): name for name in body.inline.bookmarks}  # Word ignores their case
    defects, unsettled = _sequences(body, [field for field in fields if field.kind == "SEQ"])
    used = set()
    for field in fields:
        if field.kind == "HYPERLINK" and (address := _address(field)):
            _mark(field.result, MarkKind.LINK, address)
        elif (key := _bookmark(field)) in bookmarks:
            used.add(name := bookmarks[key])
            target = body.inline.bookmarks[name]
            if target.paragraph not in unsettled and (defect := _stale(field, target)):
                defects.append(defect)
            else:
                _mark(field.result, MarkKind.REFERENCE, name)
        elif key not in ("", "_top"):
            defects.append(_defect(field.result, "leads to a bookmark that no longer exists. Link it again."))
    for name, stretch in body.inline.bookmarks.items():
        if name in used or not name.startswith("_"):  # Word leaves many of its own behind
            stretch.paragraph.marks.append(Mark(MarkKind.ANCHOR, stretch.start, stretch.start, name))
    return sorted(defects, key=lambda defect: defect.start)


def _fields(body: Body) -> Iterator[_Field]:
    """Those that show something. A table of contents only repeats what is checked elsewhere."""
    for field in body.inline.fields:
        words = [quoted or bare for quoted, bare in _TOKEN.findall(field.instruction)]
        result = field.result
        if len(words) > 1 and result and result.end is not None and result.paragraph.kind is not BlockKind.CONTENTS:
            kind = words[0].upper()
            if result.text.strip() or kind == "SEQ":
                yield _Field(kind, words[1:], result)


def _address(link: _Field) -> str:
    address = "" if link.words[0].startswith("\\") else link.words[0]
    return "#".join(filter(None, [address, *link.after("\\l")])) if address else ""


def _bookmark(field: _Field) -> str:
    names = field.words if field.kind in _REFERENCES else field.after("\\l") if field.kind == "HYPERLINK" else []
    return names[0].lower() if names else ""


def _stale(field: _Field, target: Stretch) -> Defect | None:
    if field.kind != "REF":
        return None
    if field.switches & _NUMBER_SWITCHES:
        return _stale_number(field, target.paragraph.number)
    text = " ".join(target.text.split())
    if field.switches - _KEEPS_TEXT or target.end is None or not text or _letters(text) == _letters(field.result.text):
        return None
    correction = text if len(text) <= _LONGEST_QUOTE else ""
    return _defect(field.result, f"is out of date: its target now reads “{_short(text)}”. {_UPDATE}", correction)


def _stale_number(field: _Field, number: Number) -> Defect | None:
    shown = _COUNTERS.findall(field.result.text)
    if number.text in ("", BULLET):
        return _defect(field.result, "refers to a paragraph that has no number.") if shown == ["0"] else None
    # Word gives as many of the levels above as the switch, and the place of the field, call for.
    parts = [part.rstrip(".") for part in (*number.parents, number.text)]
    forms = [_COUNTERS.findall(" ".join(parts[first:])) for first in range(len(parts))]
    if "\\n" in field.switches:
        forms.append(forms[-1][-1:])
    if "\\p" in field.switches:  # "4.2 above"
        forms += [[*form, *shown[-1:]] for form in forms]
    if "\\t" in field.switches:  # "Section 4.2" without its word
        forms += [form[1:] for form in forms]
    if shown in forms:
        return None
    now = parts[-1] if "\\n" in field.switches else "".join(parts)
    is_plain = not field.switches & {"\\p", "\\t"} and ("\\r" not in field.switches or not number.parents)
    return _defect(field.result, f"is out of date: its target is now {now}. {_UPDATE}", now if is_plain else "")


def _sequences(body: Body, fields: list[_Field]) -> tuple[list[Defect], set[Paragraph]]:
    """The numbers of captions. A run of them that are all off by the same amount has one cause, and one defect."""
    defects, unsettled = [], set()
    counts: dict[str, int] = defaultdict(int)
    errors: dict[str, int | None] = defaultdict(int)
    last: dict[str, int] = {}
    headings = [paragraph for paragraph in body.paragraphs if paragraph.style.rank]
    for field in fields:
        name, paragraph = field.words[0].lower(), field.result.paragraph
        if len(field.words) > 1 and not field.words[1].startswith("\\"):  # it repeats the number at a bookmark
            continue
        ranks = [int(rank) for rank in field.after("\\s") if rank.isdecimal() and len(rank) == 1]
        since = last.get(name, -1)
        if ranks and any(since < h.start <= paragraph.start and h.style.rank <= ranks[0] for h in headings):
            counts[name] = 0
        reset = [int(start) for start in field.after("\\r") if start.isdecimal() and len(start) < 10]
        counts[name], last[name] = reset[0] if reset else counts[name] + ("\\c" not in field.switches), paragraph.start
        if (due := _due(field, counts[name])) == (shown := field.result.text.strip()) or not (due and shown):
            errors[name] = 0
            continue
        unsettled.add(paragraph)
        error = int(shown) - counts[name] if shown.isdecimal() and len(shown) < 10 else None
        if error != errors[name]:
            message = f"is out of date: this is {field.words[0]} {due}, and later ones may change too. {_UPDATE}"
            defects.append(_defect(field.result, message))
        errors[name] = error
    return defects, unsettled


def _due(field: _Field, count: int) -> str:
    """What a SEQ field should show. Empty for a format that we do not compute."""
    forms = [form for form in field.after("\\*") if form.lower() not in ("mergeformat", "charformat", "arabic")]
    if "\\#" in field.switches or any(form not in _SEQUENCE_FORMS for form in forms):
        return ""
    return written(count, _SEQUENCE_FORMS[forms[0]] if forms else "decimal")


def _mark(result: Stretch, kind: MarkKind, target: str) -> None:
    result.paragraph.marks.append(Mark(kind, result.start, result.start + len(result.text), target))


def _defect(result: Stretch, predicate: str, correction: str = "") -> Defect:
    shown = result.text.strip()
    start = result.paragraph.start + result.start + result.text.index(shown)
    return Defect(CODE, start, start + len(shown), f"“{_short(shown)}” {predicate}", correction)


def _letters(text: str) -> list[str]:
    return _COUNTERS.findall(text.casefold())


def _short(text: str) -> str:
    return text if len(text) <= _LONGEST_QUOTE else text[: _LONGEST_QUOTE - 1] + "…"
