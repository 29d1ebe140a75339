"""The patterns of citations, built from a language's words."""

import re
from functools import cache, cached_property, lru_cache

from coherence_ls import knowledge
from coherence_ls.model.references import Part
from coherence_ls.patterns import either

YEAR = r"(?:19|20)\d\d"
_STEP = r"\((?:\d{1,3}|[a-zA-Z]{1,2}|[ivx]{2,6})\)"  # (b)
# 4.2, 1926.404(b)(1), K-1, A.3, 3.2.B, IV, B
_NUMBER = (
    rf"(?:(?:[A-Z]{{1,2}}[-.]?)?\d{{1,4}}(?:\.\d{{1,4}}){{0,8}}(?:\.[A-Z](?:\.\d{{1,2}})?\b|[a-zA-Z]\b)?"
    rf"|[IVX]{{2,5}}|[A-Z])(?!\w|\.\d)(?:{_STEP}){{0,6}}"
)
NUMBER = re.compile(_NUMBER)
CAPTION_NUMBER = re.compile(rf"{_NUMBER}(?:[-–]\d{{1,3}}(?:\.\d{{1,3}})?[a-zA-Z]?\b){{0,3}}")  # also 3-1
# [3], [1, 4], [RFC7252], [2, Section 4]; not a[3]
BRACKETS = re.compile(r"\[(?<![\w\\]\[)([^\[\]]{1,60})\](?![(\w])")
KEY = re.compile(r"\w[\w.+/&:-]{0,39}(?: [A-Z\d][\w.-]{0,12}){0,2}")
# , "Flow Control"   (Flow Control)
QUOTED_TITLE = re.compile(r""",? \(?["“]([^"“”]{3,80})["”]\)?| \(([A-Z][a-z][^()\d]{2,60})\)""")
_STEPS = re.compile(r"[^\W_]+")


def name_of(number: str) -> str:
    """One spelling for "4.2(b)" and "4.2.B", and for "4" and "4.0"."""
    return ".".join(_STEPS.findall(number.lower())).removesuffix(".0")


@lru_cache(maxsize=8192)
def key_of(key: str) -> str:
    """One spelling for "RFC-793" and "rfc793"."""
    return "".join(_STEPS.findall(key.lower()))


class Grammar:
    """Each pattern is compiled when it is first needed."""

    def __init__(self, language: str) -> None:
        self.words = words = knowledge.table(f"{language}/references.toml")
        self.loose = {word: Part(part) for part, found in words["loose_parts"].items() for word in found}
        self.parts = self.loose | {word: Part(part) for part, found in words["parts"].items() for word in found}
        self.documents = frozenset(words["documents"])
        self.away = frozenset(words["away"])
        self.issuers = frozenset(words["designations"]["issuers"].split())

    def _any(self, key: str) -> str:
        return rf"(?<!\w)(?i:{either(map(str.lower, self.words[key]))})(?!\w)"

    @cached_property
    def part(self) -> re.Pattern[str]:
        """The word before a number, in text that is in lower case."""
        return re.compile(rf"({either(self.parts)})\s?(?=[\w(])")

    @cached_property
    def lead(self) -> re.Pattern[str]:
        """As in "see ", at the end of what is searched."""
        return re.compile(rf"{self._any('leads')} $")

    @cached_property
    def trail(self) -> re.Pattern[str]:
        """What follows a number that has no unit."""
        return re.compile(rf"[.,;:)](?!\d)|$| {self._any('trails')}")

    @cached_property
    def own_section(self) -> re.Pattern[str]:
        """As in "(b)(1) of this section"."""
        return re.compile(rf"((?:{_STEP}){{1,6}}) {either(self.words['own_section'])}\b")

    @cached_property
    def sample(self) -> re.Pattern[str]:
        return re.compile(self._any("samples"))

    @cached_property
    def rating(self) -> re.Pattern[str]:
        return re.compile(rf",? {self._any('ratings')} ")

    @cached_property
    def enacted(self) -> re.Pattern[str]:
        return re.compile(rf"{self._any('enacted')} (?:{self._any('articles')} )?$")

    @cached_property
    def joiner(self) -> re.Pattern[str]:
        return re.compile(rf",? {self._any('joiners')} |, | ?[-–] ?")

    @cached_property
    def preposition(self) -> re.Pattern[str]:
        """As in " of the ", " in this ", " below"."""
        return re.compile(
            rf",? (?P<here>{self._any('here')})|,? (?:(?P<of>{self._any('of')})|{self._any('in')}) "
            rf"(?:(?P<this>{self._any('this')}) |{self._any('articles')} )?"
        )

    @cached_property
    def designation(self) -> re.Pattern[str]:
        """As in "BS EN 60529:1992", "IEEE Std 802.3", "ASTM F446", "29 CFR Part 1926", "HP-E-200"."""
        table = self.words["designations"]
        name = rf"(?:{either(table['spellings'])}|[A-Z]{{2,8}})"
        filler = rf"(?: {either(table['fillers'])})?"
        return re.compile(
            rf"(?<![\w./-])(?:(?P<volume>\d\d?) (?P<code>{either(table['codes'])}){filler} (?:§+ ?)?(?P<part>\d+)"
            rf"|(?P<issuer>{name}(?:[ /-]{name}|-[A-Z](?=-)){{0,3}}){filler}(?P<gap>[ -]{{0,3}})"
            rf"(?P<number>(?:(?<=[ -])[A-Z]{{1,2}}[. ]?)?\d{{1,6}}[A-Za-z]{{0,2}}"
            rf"(?:(?:[./]|-(?!{YEAR}\b))\d{{1,5}}[A-Za-z]{{0,2}}){{0,4}})"
            rf"(?:(?: ?: ?|-| \((?={YEAR}\)))(?P<edition>{YEAR}))?(?!\w))"
        )

    @cached_property
    def edition(self) -> re.Pattern[str]:
        word = self._any("edition")
        return re.compile(rf"\b({YEAR}) {word}|{word}(?: {self._any('of')})? ({YEAR})\b")

    @cached_property
    def ordinal_edition(self) -> re.Pattern[str]:
        """As in ", third edition". Group 1 is the ordinal and group 2 the word."""
        return re.compile(rf",? ?\(?\b({self._any('ordinals')}) ({self._any('edition')})", re.IGNORECASE)

    @cached_property
    def revision(self) -> re.Pattern[str]:
        """As in "Issue 4", ", Rev. C", " (version 2.1)". Group 1 is the word and group 2 the number or letter."""
        return re.compile(rf",? ?\(?({self._any('revisions')}):? (\d{{1,2}}(?:\.\d{{1,2}}){{0,2}}|[A-Z])(?!\w|\.\d)")

    @cached_property
    def amendment(self) -> re.Pattern[str]:
        return re.compile(rf"{either(self.words['amended'])}\b.{{0,400}}")

    @cached_property
    def history(self) -> re.Pattern[str]:
        """For text in lower case."""
        undenied = "".join(rf"(?<!\b{word} )" for word in self.words["denials"])
        return re.compile(rf"{undenied}\b{either(self.words['history'])}\b")

    @cached_property
    def replaces(self) -> re.Pattern[str]:
        """As in "Obsoletes: ", "This edition cancels and replaces ". For text in lower case."""
        return re.compile(rf"{either(self.words['replaces'])}\b:? ")

    @cached_property
    def partly(self) -> re.Pattern[str]:
        return re.compile(self._any("partly"))

    @cached_property
    def continued(self) -> re.Pattern[str]:
        return re.compile(self._any("continued"))

    @cached_property
    def list_heading(self) -> re.Pattern[str]:
        lists = self.words["lists"]
        qualifiers = rf"(?:{either([*lists['qualifiers'], *self.words['joiners']])} ){{0,3}}"
        names = rf"(?:(?P<cited>{either(lists['cited'])})|{either(lists['background'])})"
        return re.compile(rf"{qualifiers}{names}(?: \(?{either(lists['qualifiers'])}\)?)?[.:]?", re.IGNORECASE)


@cache
def grammar(language: str) -> Grammar:
    return Grammar(language)
