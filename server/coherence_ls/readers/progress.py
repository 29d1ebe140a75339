"""How a reader of long files tells a front end how far it is."""

from collections.abc import Callable
from contextvars import ContextVar

on_page: ContextVar[Callable[[str, int, int], None] | None] = ContextVar("on_page", default=None)
"""Gets the file's path, the number of pages done, and their total."""
