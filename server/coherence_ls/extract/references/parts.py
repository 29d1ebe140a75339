"""Find citations of numbered parts, such as "Sections 3.2 and 3.3 of [2]", and how they give their document."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from coherence_ls.extract.references.grammar import CAPTION_NUMBER, NUMBER, QUOTED_TITLE, Grammar, name_of
from coherence_ls.model.references import Citation, Form, Part, Scope

_DOTTED = re.compile(r" [1-9]\d{0,3}\.\d")
_CAPITALISED = re.compile(r"""["“]?((?:[A-Z\d][\w/'’-]*(?:\.\d+)*)(?: [A-Z\d][\w/'’-]*(?:\.\d+)*){0,7})""")
_WORDS = re.compile(r"[\w'’-]+(?: [\w'’-]+){0,3}")
_WORD_BEFORE = re.compile(r"([\w.'’/-]+)(,?) \(?$")
_GAP_BEFORE = re.compile(r"]?(?:['’]s)?[,:]? ?\(?")  # "[2], Section 4", "RFC 7252's Section 4"
_GAP_AFTER = re.compile(r",? ?\(?")  # "Section 4 [2]"
_NOT_A_NUMBER = re.compile(
    r" \d\d\b|-[a-z]{2}|[%°/]|,\d{3}| ?(?:mm|cm|m)[2²]?\b"
)  # "Section 10 90 00", "section 4 mm²"
_REMARK = re.compile(r" \([^()]{1,60}\)")
_AFTER_TITLE = ('," ', ",” ", '", ', "”, ")
_TITLE_AFTER_DOCUMENT = re.compile(r"""[^,;()"“]{4,60}(?<!\.)(?:, | \()["“]([^"“”]{3,80})["”]""")  # of [2], "Doors"
_LONGEST_NAME = 50
_LONGEST_LEAD = 24


def find_parts(text: str, documents: list[Citation], words: Grammar) -> Iterator[Citation]:
    """`documents` are the block's other citations, to which `cited` then points."""
    lowered = text.lower()
    for word in words.part.finditer(lowered if len(lowered) == len(text) else text):
        start = word.start()
        is_joined = word[0][-1].isalpha()
        if is_joined or (start and (text[start - 1].isalnum() or text[start - 1] in "-_/")):
            continue
        if not (group := list(_numbers(text, word, words))):
            continue
        end, title = group[-1].end, ""
        if quoted := QUOTED_TITLE.match(text, end):
            title = quoted[1] or quoted[2]
        if remark := quoted or _REMARK.match(text, end):
            end = remark.end() if quoted or words.preposition.match(text, remark.end()) else end
        scope, cited, name = _after(text, end, documents, words) or _before(text, start, documents, words)
        if not title and scope in (Scope.CITED, Scope.NAMED) and (late := _TITLE_AFTER_DOCUMENT.match(text, end)):
            title = late[1]
        for citation in group:
            yield replace(citation, scope=scope, cited=cited, document=name, title=title if len(group) == 1 else "")


def find_bare_parts(text: str, documents: list[Citation], words: Grammar) -> Iterator[Citation]:
    """Dotted numbers with no word such as "section": "complying with 405.2"."""
    for dotted in _DOTTED.finditer(text):
        start = dotted.start() + 1
        number = words.lead.search(text, max(start - _LONGEST_LEAD, 0), start) and NUMBER.match(text, start)
        if number and words.trail.match(text, end := number.end()):
            scope, cited, name = _after(text, end, documents, words) or (Scope.BARE, -1, "")
            found = Citation(Form.NUMBER, start, end, name_of(number[0]), Part.SECTION, start, document=name)
            yield replace(found, scope=scope, cited=cited, is_loose=words.joiner.match(text, end) is not None)


def find_relative_parts(text: str, clause: str, words: Grammar) -> Iterator[Citation]:
    """As in "paragraph (b) of this section". `clause` is the number of the one in which the text stands."""
    section = clause.rpartition(" ")[2].partition("(")[0]
    for steps in words.own_section.finditer(text) if section else ():
        word = _WORD_BEFORE.search(text, max(steps.start() - _LONGEST_NAME, 0), steps.start())
        if word and words.parts.get(word[1].lower()) is Part.SECTION:
            name = name_of(section + steps[1])
            yield Citation(Form.NUMBER, word.start(), steps.end(1), name, Part.SECTION, steps.start(), scope=Scope.HERE)


def _numbers(text: str, word: re.Match[str], words: Grammar) -> Iterator[Citation]:
    part = words.parts[word[1]]
    pattern = NUMBER if part in (Part.SECTION, Part.ANNEX) else CAPTION_NUMBER
    start, position = word.start(), word.end()
    is_plural = word[1].endswith(("s", "s.", "§§"))
    first = None
    while number := pattern.match(text, position + (part is Part.EQUATION and text[position : position + 1] == "(")):
        name = name_of(number[0])
        shape = (name[0].isdigit(), "." in name)
        if _NOT_A_NUMBER.match(text, number.end()) or (first and shape != first and not (is_plural and shape[1])):
            return
        if first and not is_plural and not shape[1]:
            return  # "In Table 3, 20 of the rows…"
        is_word = name.isalpha() and part is not Part.ANNEX
        is_loose = is_word or (word[1] in words.loose and "." not in name) or bool(first and not is_plural)
        own_part = Part.SECTION if part is Part.ANNEX and "." in name else part
        yield Citation(Form.NUMBER, start, number.end(), name, own_part, number.start(), is_loose=is_loose)
        if not (joiner := words.joiner.match(text, number.end())):
            return
        first = first or shape
        start = position = joiner.end()


_Given = tuple[Scope, int, str]


def _after(text: str, end: int, documents: list[Citation], words: Grammar) -> _Given | None:
    preposition = words.preposition.match(text, end)
    if not preposition:
        for index, document in enumerate(documents):
            if (
                document.start >= end
                and not document.name.startswith("#")
                and _GAP_AFTER.fullmatch(text, end, document.start)
            ):
                return Scope.CITED, index, ""
        following = text[end : end + 12].strip(" ,").partition(" ")[0].rstrip(".,)")
        return (Scope.FOREIGN, -1, "") if following in words.away else None
    start = preposition.end()
    name = _name(text, start, words)
    if preposition["here"] or preposition["this"]:
        is_whole = preposition["here"] or name.rpartition(" ")[2].lower() in words.documents  # not "of this chapter"
        return Scope.HERE if is_whole else Scope.BARE, -1, ""
    reach = start + len(name) + 2
    inside = [
        (found.start, index) for index, found in enumerate(documents) if found.end > start <= reach >= found.start
    ]
    if inside and not documents[min(inside)[1]].name.startswith("#"):
        return Scope.CITED, min(inside)[1], name
    if name and (preposition["of"] or name.rpartition(" ")[2].lower() in words.documents):
        return Scope.NAMED, -1, name
    return (Scope.FOREIGN, -1, "") if preposition["of"] or name else None


def _name(text: str, start: int, words: Grammar) -> str:
    """As in "Fire Code", "design report" or "H2"."""
    capitalised = _CAPITALISED.match(text, start)
    name = capitalised[1] if capitalised else ""
    run = found[0].split() if (found := _WORDS.match(text, start)) else []
    ends = [count for count, word in enumerate(run, 1) if word.lower() in words.documents]
    while len(ends) > 1 and ends[1] == ends[0] + 1:
        del ends[0]
    return max(name, " ".join(run[: ends[0]]) if ends else "", key=len)


def _before(text: str, start: int, documents: list[Citation], words: Grammar) -> _Given:
    for index, document in enumerate(documents):
        is_next = document.end <= start and _GAP_BEFORE.fullmatch(text, document.end, start)
        if document.start <= start < document.end or (is_next and not document.name.startswith("#")):
            return Scope.CITED, index, ""
    if text.endswith(_AFTER_TITLE, 0, start):
        return Scope.FOREIGN, -1, ""
    found = _WORD_BEFORE.search(text, max(start - _LONGEST_NAME, 0), start)
    if not found or found[0].endswith("(") or found[1].endswith("."):
        return Scope.BARE, -1, ""
    word = found[1]
    opens_sentence = not found.start() or text[max(found.start() - 2, 0) : found.start()].strip() in ("", *".:;!?()")
    is_name = word[0].isupper() and (not opens_sentence or not word.istitle()) and word.lower() not in words.parts
    if word.lower() in words.away or word.endswith(("'s", "’s")):
        return Scope.FOREIGN, -1, ""
    is_code = is_name and word.isupper()  # before a comma, an ordinary word may end a clause
    if is_code or (not found[2] and (is_name or word.lower() in words.documents)):
        return Scope.NAMED, -1, word
    return Scope.BARE, -1, ""
