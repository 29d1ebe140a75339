"""Lay out a card for the editor. A document's text stays text."""

import re
from collections.abc import Sequence

from lsprotocol import types

from coherence_ls.project.lookup.cards import Card

# Neovim and others show a backslash as it is, so only what would be markup gets one.
_MARKUP = re.compile(
    r"""[\\`*\[\]~$]
    | <(?![\s=])               # a tag, but not "<= 5"
    | &(?=\#?\w+;)             # an entity
    | (?<![^\W_])_ | _(?![^\W_])
    | :(?=//) | (?<=www)\. | (?<=\w)@(?=\w)  # what would become a link
    """,
    re.VERBOSE,
)
_BLOCK_MARKER = re.compile(r"^(\d*+)([-+>#=|]|[.)](?= ))")


def content(card: Card, formats: Sequence[str] | None) -> types.MarkupContent:
    """In Markdown only if the client prefers that."""
    if not formats or formats[0] != types.MarkupKind.Markdown:
        parts = [f"{card.title} {card.subtitle}".strip(), card.quotation and f"“{card.quotation}”", *card.notes]
        return types.MarkupContent(types.MarkupKind.PlainText, "\n\n".join(filter(None, parts)))
    title = f"**{escaped(card.title)}** {escaped(card.subtitle)}".strip()
    parts = [title, card.quotation and f"> {escaped(card.quotation)}", *map(escaped, card.notes)]
    return types.MarkupContent(types.MarkupKind.Markdown, "\n\n".join(filter(None, parts)))


def escaped(text: str) -> str:
    inline = _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
    return _BLOCK_MARKER.sub(r"\1\\\2", inline)
