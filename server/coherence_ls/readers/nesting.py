"""How a reader says that it went no deeper, which keeps it within Python's stack and within linear time."""

Unread = tuple[int, str]
"""An entry of `Document.unread`."""


def too_deep(start: int, limit: int) -> Unread:
    return start, f"is nested past the limit of {limit} levels, so what lies deeper is not checked: nest it less"


def moved(parts: list[Unread], offset: int) -> list[Unread]:
    """From a chunk to its file. The first is enough: the rest lie in the same nest."""
    return [(offset + start, why) for start, why in parts[:1]]
