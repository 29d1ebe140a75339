"""Make a regular expression of a list of words."""

import re
from collections.abc import Iterable
from itertools import groupby
from operator import itemgetter
from os.path import commonprefix


def either(words: Iterable[str]) -> str:
    """A pattern for the longest of the words that fits. Those that begin alike share a branch, which is tried once."""
    ordered = sorted(set(words))
    branches = []
    for _, group in groupby(filter(None, ordered), itemgetter(0)):
        alike = list(group)
        stem = commonprefix(alike)  # noqa: RUF071
        branches.append(re.escape(stem) + (either(word[len(stem) :] for word in alike) if alike[1:] else ""))
    return f"(?:{'|'.join(branches)}{'|' if '' in ordered else ''})"
