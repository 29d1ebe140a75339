"""Blank out page footers and headers, and mend the sentences and tables that they split."""

import re
from collections import Counter

_RFC_FOOTER = re.compile(r"\[Page [\divx]+\](?=[ \t\r]*+(?:\n|\f|$))")
_FORM_FEED = re.compile("\f")
_NUMBERS_AND_SPACE = re.compile(r"[\d\s]+")
_OPENS_BLOCK = re.compile(r"[o*+-] |\(?\w{1,3}[.)] |\[\S+\]  |\d+\.\d[\d.]*  ")
_REACH = 300  # the longest line that can be page furniture
_FULL_LINE = 50

Stretch = tuple[int, int]


def without_page_breaks(text: str) -> str:
    """A text of the same length."""
    parts = []
    done = 0
    for start, end in _rfc_breaks(text) or _form_feed_breaks(text):
        before, after = _line_before(text, start, done), _line_after(text, end)
        start, end = before[1], max(after[0], end)
        if done <= start < end - 1:
            ending = " \n" if _goes_on(text[slice(*before)], text[slice(*after)]) else "\n\n"
            parts += [text[done:start], ending.rjust(end - start)]
            done = end
    return "".join([*parts, text[done:]])


def _rfc_breaks(text: str) -> list[Stretch]:
    breaks = []
    for footer in _RFC_FOOTER.finditer(text):
        start = text.rfind("\n", max(footer.start() - _REACH, 0), footer.start()) + 1
        if start and text[footer.start() - 1].isspace():
            header = _line_after(text, footer.end())
            is_header = "   " in text[slice(*header)].strip()
            breaks.append((start, header[1] if is_header else footer.end()))
    return breaks


def _form_feed_breaks(text: str) -> list[Stretch]:
    """The lines next to a form feed are furniture if, but for their numbers, most pages have them."""
    feeds = [feed.start() for feed in _FORM_FEED.finditer(text)]
    sides = [(_line_before(text, feed, 0), _line_after(text, feed)) for feed in feeds]
    shapes = [[_NUMBERS_AND_SPACE.sub("", text[slice(*line)]) for line in side] for side in sides]
    footers, headers = (Counter(shape[index] for shape in shapes) for index in (0, 1))
    often = max(len(feeds) // 3, 2)
    return [
        (
            footer[0] if footers[shape[0]] >= often or not shape[0] else feed,
            header[1] if headers[shape[1]] >= often else feed + 1,
        )
        for feed, (footer, header), shape in zip(feeds, sides, shapes, strict=True)
    ]


def _line_before(text: str, position: int, limit: int) -> Stretch:
    """The last line with text on it, without its trailing space."""
    low = max(position - _REACH, limit)
    window = text[low:position].rstrip()
    return low + window.rfind("\n") + 1, low + len(window)


def _line_after(text: str, position: int) -> Stretch:
    """The next line with text on it, from its indent on."""
    window = text[position : position + _REACH]
    first = len(window) - len(window.lstrip())
    start = max(window.rfind("\n", 0, first), window.rfind("\f", 0, first)) + 1
    end = window.find("\n", first)
    return position + start, position + (end if end >= 0 else len(window))


def _goes_on(before: str, after: str) -> bool:
    last, following = before.strip(), after.strip()
    if not last or not following:
        return False
    if last[0] in "|+" and last[-1] in "|+":
        return following[0] in "|+" and len(following) == len(last) and "|" in (last[0], following[0])
    if last[-1] in ".:!?" or _OPENS_BLOCK.match(following) or (before[0] == " " and after[0] != " "):
        return False
    return following[0].islower() or (len(before) > _FULL_LINE and "   " not in last and len(before) - len(last) < 16)
