"""Rank the passages that the descent leaves, and keep those that answer the question."""

from collections.abc import Iterator, Sequence
from heapq import nlargest
from itertools import pairwise
from typing import NamedTuple

from coherence_ls.model.document import PLACEHOLDER, Span
from coherence_ls.model.facts import Facts
from coherence_ls.model.statement import Force, Statement
from coherence_ls.search.descent import descend
from coherence_ls.search.overrides import Overrides
from coherence_ls.search.question import ANY, Interpreter, Question
from coherence_ls.search.tree import Passage, Tree
from coherence_ls.search.weights import Node, Weights
from coherence_ls.search.words import stems_of

FLOOR = 0.25  # the certainty under which nothing is offered
_SHORTLIST = 150
_ENGINE = 0.15  # the engine's share of a passage's relevance; the rest is how much of the question it covers
_UNKNOWN = 0.6  # how much a word that the project never uses counts against every passage
_NO_VALUE, _WORDY, _PHRASE, _ASIDE, _OWN_DOCUMENT = 0.45, 0.15, 0.15, 0.9, 0.85
_LONG_PASSAGE = 40  # stems
_BINDING = (Force.REQUIREMENT, Force.RECOMMENDATION, Force.DEFAULT)


class Book(NamedTuple):
    """A file to be searched."""

    facts: Facts
    tree: Tree
    is_standard: bool


class Answer(NamedTuple):
    span: Span
    text: str  # without markup
    clause: str  # its number and title
    lead_in: str  # what introduces its list, or the headers of its table
    statement: Statement | None  # the one with the value asked for
    certainty: float


def answers(
    text: str, books: Sequence[Book], overrides: Overrides, synonyms: Sequence[Sequence[str]], limit: int
) -> list[Answer]:
    """Best first, and of equals that of the earlier book. Empty if nothing fits."""
    found: list[Answer] = []
    for language in dict.fromkeys(book.tree.language for book in books):
        found += Search(text, [book for book in books if book.tree.language == language], overrides, synonyms).answers()
    return sorted((each for each in found if each.certainty >= FLOOR), key=lambda each: -each.certainty)[:limit]


class Search:
    """One question, put to the books of one language."""

    def __init__(self, text: str, books: Sequence[Book], overrides: Overrides, synonyms: Sequence[Sequence[str]]):
        self.books, trees = books, [book.tree for book in books]
        spellings = {word: stem for tree in trees for word, stem in tree.spellings.items()}
        self.question = Interpreter(trees[0].language, spellings, synonyms).read(text)
        self._weights = [Weights(keyword, trees, overrides) for keyword in self.question.keywords]
        self._whole = sum(each.telling * (1 if each.is_known else _UNKNOWN) for each in self._weights)
        self.survivors = descend(trees, self._weights)

    def answers(self) -> list[Answer]:
        """The best sentence of each paragraph, in the order of the books."""
        best: dict[Node, Answer] = {}
        for node in sorted(nlargest(_SHORTLIST, sorted(self.survivors), key=self._relevance)):
            answer, paragraph = self.answer(node), (node[0], self.books[node[0]].tree.passages[node[1]].block)
            if paragraph not in best or answer.certainty > best[paragraph].certainty:
                best[paragraph] = answer
        return list(best.values())

    def _relevance(self, node: Node) -> float:
        covered = sum(each.telling * each.passages.get(node, 0) for each in self._weights) / self._whole
        return covered * (1 - _ENGINE + _ENGINE * self.survivors.get(node, 0))

    def answer(self, node: Node) -> Answer:
        book = self.books[node[0]]
        passage = book.tree.passages[node[1]]
        text = text_of(passage, book.facts)
        fits = [(_fit(found, self.question), found) for found in _statements(passage, book.facts)]
        fit, statement = max(fits, key=lambda pair: pair[0], default=(0.0, None))
        certainty = self._relevance(node) * (1 - _WORDY * min(1, passage.length / _LONG_PASSAGE))
        certainty *= 1 - (_NO_VALUE if self.question.properties else _NO_VALUE / 4) * (1 - fit)
        certainty *= (_ASIDE if passage.aside else 1) * (1 if book.is_standard else _OWN_DOCUMENT)
        certainty *= 1 + _PHRASE * self._phrasing(f"{passage.title} {text}", book.tree.language)
        return Answer(
            span_of(passage, book.facts),
            text,
            f"{passage.clause} {passage.title}".replace(PLACEHOLDER, "").strip(),
            passage.lead_in.replace(PLACEHOLDER, ""),
            statement if fit else None,
            min(certainty, 1.0),
        )

    def _phrasing(self, text: str, language: str) -> float:
        """The share of the question's neighbouring key words that are neighbours in the text too."""
        neighbours = set(pairwise(stems_of(text, language)))
        pairs = list(pairwise(keyword.stem for keyword in self.question.keywords))
        return sum(pair in neighbours or pair[::-1] in neighbours for pair in pairs) / max(len(pairs), 1)


def span_of(passage: Passage, facts: Facts) -> Span:
    first = facts.document.span(passage.block, passage.start, passage.start + 1)
    return Span(first.path, first.start, facts.document.span(passage.last_block, passage.end - 1, passage.end).end)


def text_of(passage: Passage, facts: Facts) -> str:
    blocks = facts.document.blocks[passage.block : passage.last_block + 1]
    if len(blocks) == 1:
        return blocks[0].text[passage.start : passage.end].replace(PLACEHOLDER, "")
    return " | ".join(block.text for block in blocks if block.text).replace(PLACEHOLDER, "")


def _statements(passage: Passage, facts: Facts) -> Iterator[Statement]:
    for block in facts.statements[passage.block : passage.last_block + 1]:
        for statement in block:
            if passage.block < passage.last_block or passage.start <= statement.value.start < passage.end:
                yield statement


def _fit(statement: Statement, question: Question) -> float:
    """How well a value is of the kind asked for, and said of the thing asked about."""
    term, value = statement.term, statement.value
    if question.properties and not statement.quantity:
        return 0.0
    if question.dimensions and value.dimension not in question.dimensions and ANY not in question.properties:
        return 0.0
    said_of = {*(stem for subject in term.subjects for stem in subject), *term.owner, *term.qualifiers}
    named = sum(not said_of.isdisjoint(keyword.forms) for keyword in question.keywords) / len(question.keywords)
    return (
        0.5
        + 0.15 * (term.property in question.properties)
        + 0.15 * named
        + 0.1 * (statement.force in _BINDING)
        + 0.1 * (value.operator in question.operators or not question.operators)
    )
