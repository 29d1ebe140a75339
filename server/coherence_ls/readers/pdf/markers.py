"""What shows that a line begins a list item or a clause, or is an entry in the contents."""

import re

from coherence_ls.readers.labels import ENUMERATOR

BULLET = re.compile("(?:[•◦▪▫■□●○‣⁃∙·➢►✓\ue000-\uf8ff] ?|[-–—*o] )(?=\\S)")  # private letters are those of symbol fonts
LEADER = re.compile(r"(?:[.·…_] ?){4}\s?(?:\d{1,4}|[ivx]{1,6})$")  # Scope . . . . 7
CLAUSE_NUMBER = re.compile(
    r"(?:§ ?)?(?:[A-Z]{0,2}\.?\d{1,4}(?:\.\d{1,4}){1,7}|[A-Z]\d{1,2})\.? (?=[^a-z\d])"
)  # 4.2 The


def marker(text: str) -> re.Match[str] | None:
    return BULLET.match(text) or ENUMERATOR.match(text) or CLAUSE_NUMBER.match(text)
