"""Write plain text so that a format prints it as it is."""

import re
from pathlib import PurePath

from coherence_ls import readers

_LATEX = {
    **{sign: "\\" + sign for sign in "%&#$_{}"},
    **{"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"},
}
_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;"}
_TRANSLATIONS = {"latex": str.maketrans(_LATEX), "html_page": str.maketrans(_ENTITIES)}
# An underscore within a word is no markup, nor is "<" before a space or a digit.
_MARKDOWN = re.compile(r"[*`|\[\]{}\\]|(?<!\w)_|_(?!\w)|<(?=[a-zA-Z/!])|&(?=#?\w+;)")


def escaped(path: str, text: str, in_code: bool = False) -> str:
    reader = readers.SUFFIXES.get(PurePath(path).suffix.lower())
    if reader == "markdown":
        return text if in_code else _MARKDOWN.sub(r"\\\g<0>", text)
    return text.translate(_TRANSLATIONS[reader]) if reader in _TRANSLATIONS else text
