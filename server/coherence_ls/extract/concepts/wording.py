"""What a language's `concepts.toml` says, ready for use."""

import re
from functools import cache, cached_property

from coherence_ls import knowledge
from coherence_ls.extract.lexicon import any_of, lexicon
from coherence_ls.model.document import PLACEHOLDER, Block, MarkKind

WORD = re.compile(r"[^\W_]+(?:['’]s\b)?")


class Wording:
    def __init__(self, language: str) -> None:
        self.lexicon = lexicon(language)
        self.table = knowledge.table(f"{language}/concepts.toml")
        self.head_last: bool = self.lexicon.grammar["head_last"]
        self.definite = self._set("names", "definite")
        self.plain = self._set("names", "plain")
        self.numbered = self._set("names", "numbered")
        self.term_headings = self._set("definitions", "headings")
        self.small = self._set("acronyms", "small")
        self.known_acronyms = self._set("acronyms", "known")

    def _set(self, section: str, name: str) -> frozenset[str]:
        return frozenset(self.table[section][name].split())

    def stem(self, word: str) -> str:
        return self.lexicon.word(word.lower()).stem

    def key(self, name: str) -> str:
        """The stems of a name's words, the head last."""
        stems = [self.stem(word) for word in name.split() if word.lower() not in self.small]
        return " ".join(stems if self.head_last else reversed(stems))

    @cached_property
    def shape(self) -> re.Pattern[str]:
        return re.compile(self.table["names"]["shape"])

    @cached_property
    def naming(self) -> re.Pattern[str]:
        return re.compile(any_of(self.table["definitions"]["naming"]), re.IGNORECASE)

    @cached_property
    def spellings(self) -> dict[str, str]:
        """For a word that has two spellings, the other."""
        spelling = self.table["spelling"]
        pairs = [pair.split("/") for pair in spelling["pairs"].split()]
        return {a + end: b + end for pair in pairs for a, b in (pair, pair[::-1]) for end in spelling["endings"]}

    @cached_property
    def near(self) -> dict[str, frozenset[str]]:
        """For a stem, itself and those that a writer might put in its place."""
        found = {stem: set(others) for stem, others in self.lexicon.synonyms.items()}
        for group in self.table["meaning"]["near"]:
            stems = self.lexicon.stem(group).split()
            for stem in stems:
                found.setdefault(stem, set()).update(stems)
        return {stem: frozenset({stem, *others}) for stem, others in found.items()}

    def describes(self, modifier: str) -> bool:
        """Whether a word looks like an adjective."""
        names, word = self.table["names"], modifier.lower()
        return word.endswith(tuple(names["describing"])) and not word.endswith(tuple(names["naming_all_the_same"]))

    def contrast(self, one: str, other: str) -> bool:
        """Whether two stems exclude each other, as "inner" and "outer" do."""
        members = dict(self.lexicon.contrasts.get(one, ()))
        return any(members.get(group, member) != member for group, member in self.lexicon.contrasts.get(other, ()))


@cache
def wording(language: str) -> Wording:
    return Wording(language)


def prose(block: Block) -> str:
    """A block's text with its inline code blotted out."""
    if not block.marks:
        return block.text
    parts, done = [], 0
    for mark in block.marks:
        if mark.kind is MarkKind.CODE and mark.start >= done:
            parts += [block.text[done : mark.start], PLACEHOLDER * (mark.end - mark.start)]
            done = mark.end
    return "".join(parts) + block.text[done:]
