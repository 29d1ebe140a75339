"""Even out how a text file was saved, without moving any character."""

import re

_LONE_CARRIAGE_RETURN = re.compile(r"\r(?!\n)")


def with_line_feeds(text: str) -> str:
    """The text with LF or CRLF at the end of every line. A byte order mark becomes an empty line."""
    if text.startswith("\ufeff"):
        text = "\n" + text[1:]
    return _LONE_CARRIAGE_RETURN.sub("\n", text) if "\r" in text else text
