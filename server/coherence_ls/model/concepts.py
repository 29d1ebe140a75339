"""What a text calls things. Offsets count in the text of one block."""

from enum import IntEnum

from msgspec import Struct

from coherence_ls.model.document import Span


class Article(IntEnum):
    """How far a writer takes it that the reader knows the thing already."""

    NONE = 0
    INDEFINITE = 1  # "a vent pipe", and "the vent pipe that…", which explains itself
    DEFINITE = 2


class Name(Struct, frozen=True, array_like=True, gc=False):
    """A noun with its modifiers."""

    key: str  # two or more stems, the head last in every language
    start: int
    end: int
    article: Article = Article.NONE


class Definition(Struct, frozen=True, array_like=True, gc=False):
    key: str  # as a name's, but it may be one stem
    start: int  # of the term
    end: int
    meaning_start: int  # at the end of the text if the meaning is in the next block


class Fit(IntEnum):
    """How the letters of an acronym are found in its expansion."""

    NONE = 0  # the expansion is then only the words that stand beside it
    LOOSE = 1  # in order, but some words give none
    TIGHT = 2  # every word that matters gives its initial


class Abbreviation(Struct, frozen=True, array_like=True, gc=False):
    """An acronym beside its expansion."""

    short: str  # in the singular
    short_start: int
    long: str
    long_start: int  # -1 if it is in the next cell
    fit: Fit


class Acronym(Struct, frozen=True, array_like=True, gc=False):
    """One use of a word in capitals."""

    text: str  # in the singular
    start: int


class Tie(Struct, frozen=True, array_like=True, gc=False):
    """A name beside an identifier: "the feed pump P-101"."""

    identifier: str
    name: Name


class Concepts(Struct, frozen=True, array_like=True, gc=False):
    """All of these in one block."""

    names: tuple[Name, ...] = ()
    acronyms: tuple[Acronym, ...] = ()
    abbreviations: tuple[Abbreviation, ...] = ()
    definitions: tuple[Definition, ...] = ()
    ties: tuple[Tie, ...] = ()


class GlossaryEntry(Struct, frozen=True):
    term: str
    synonyms: tuple[str, ...] = ()
    forbidden: tuple[str, ...] = ()
    definition: str = ""


class Concept(Struct, frozen=True):
    """A term or an acronym, as an editor or a drafted glossary shows it."""

    name: str
    definition: str = ""  # of an acronym, its expansion
    defined_at: Span | None = None  # None too if only the glossary defines it
    acronym: bool = False
