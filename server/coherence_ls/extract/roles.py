"""Tell exceptions and asides by the words that open them."""

import re
from functools import cache

from coherence_ls import knowledge
from coherence_ls.readers.words import any_of


class Roles:
    def __init__(self, language: str) -> None:
        table = knowledge.table(f"{language}/structure.toml")
        role = rf"(?:(?P<exception>{any_of(table['exceptions'])})|(?P<aside>{any_of(table['asides'])}))"
        detail = rf"(?: {any_of(table['opener_links'])} [^:]{{1,60}}| \(?\d[\d.-]{{0,12}}\)?| [A-Z])?"
        # "EXCEPTION:", "Note 2.", "Note to paragraph (a):", "NOTE The…", or the word alone
        self.opener = re.compile(rf"\W{{0,3}}{role}(?:{detail}(?: ?[:.—–]| -|$)|(?<=[A-Z]{{2}}) (?=[A-Z\d])) ?")
        # "note", "details Advisory 405.7"
        self.box = re.compile(rf"(?:\w+ \W?)??{role}(?!\w)")
        self.table_label = re.compile(any_of(table["tables"]))


@cache
def roles(language: str) -> Roles:
    return Roles(language)
