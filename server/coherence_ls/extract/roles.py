"""Tell exceptions and asides by the words that open them."""

import re
from functools import cache

from msgspec.structs import replace

from coherence_ls import knowledge
from coherence_ls.model.context import Context
from coherence_ls.model.document import Block, MarkKind
from coherence_ls.readers.words import any_of


class Roles:
    def __init__(self, language: str) -> None:
        table = knowledge.table(f"{language}/structure.toml")
        exception = rf"(?P<exception>{any_of(table['exceptions'])})"
        role = rf"(?:{exception}|(?P<aside>{any_of(table['asides'])}))"
        number = r" \(?\d[\d.-]{0,12}\)?| [A-Z]"
        detail = rf"(?: {any_of(table['opener_links'])} [^:]{{1,60}}(?=:)|{number})?"
        # "EXCEPTION:", "Note 2.", "Note to paragraph (a):", "NOTE The…", or the word alone
        self._opener = re.compile(
            rf"\W{{0,3}}{role}(?:{detail}(?: ?[:—–]|\.(?!\w)| -|$)|(?<=[A-Z]{{2}})(?:{number})? (?=[A-Z\d])) ?"
        )
        # "Exceptions", "Example 2: a small site"
        self.heading = re.compile(rf"(?:{exception}|(?P<aside>{any_of(table['aside_headings'])}))(?:{number})?(?::|$)")
        # "note", "details Advisory 405.7"
        self._box = re.compile(rf"(?:(?!{any_of(table['warnings'])})\w+ \W?)??{role}(?!\w)")
        self.table_label = re.compile(any_of(table["tables"]))

    def opener(self, block: Block) -> re.Match[str] | None:
        found = self._opener.match(block.text)
        if not found and block.marks and block.marks[0].kind is MarkKind.STRONG:  # "**Note** The…"
            return self._opener.fullmatch(block.text, 0, block.marks[0].end)
        return found

    def boxed(self, context: Context, block: Block) -> Context:
        """The context with the role of the admonition that holds the block."""
        return in_role(context, self._box.match(block.box)) if block.box else context


def in_role(context: Context, found: re.Match[str] | None) -> Context:
    if not found:
        return context
    return replace(context, exception=True) if found["exception"] else replace(context, aside=True)


@cache
def roles(language: str) -> Roles:
    return Roles(language)
