"""Rank the passages that the descent leaves, and keep those that answer the question."""

from bisect import bisect_left
from collections.abc import Sequence
from heapq import nlargest
from itertools import pairwise, product
from math import inf, prod
from typing import NamedTuple

from msgspec.structs import replace

from coherence_ls.model.document import PLACEHOLDER, Span
from coherence_ls.model.facts import Facts
from coherence_ls.model.statement import Statement
from coherence_ls.search.descent import descend
from coherence_ls.search.overrides import Overrides
from coherence_ls.search.question import Interpreter
from coherence_ls.search.tree import Passage, Tree
from coherence_ls.search.values import best_value
from coherence_ls.search.weights import Node, Weights
from coherence_ls.search.words import has_modal, stems_of

FLOOR = 0.2  # if the best answer is less certain, nothing is offered
_RUNNER_UP = 0.15  # the least certainty of the answers after it
_SHORTLIST = 150
_ENGINE, _SECTION = 0.15, 0.3  # their shares in a passage's relevance
_UNKNOWN = 0.6  # how much a word that the project never uses counts against every passage
# The most that a passage loses by each of these.
_NO_VALUE, _WORDY, _SCATTERED, _ASIDE, _NO_STANDARD = 0.55, 0.2, 0.3, 0.1, 0.15
_NO_VALUE_UNASKED, _NO_RULE, _LATER = 0.05, 0.15, 0.12  # in place of _NO_VALUE, if no value is asked for
_LONG_PASSAGE = 40  # stems
_SHORT_PARAGRAPH = 600  # characters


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
    if all(each.certainty < FLOOR for each in found):
        return []
    return sorted((each for each in found if each.certainty >= _RUNNER_UP), key=lambda each: -each.certainty)[:limit]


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
        """In the order of the books. A paragraph that is shown whole counts as its best sentence."""
        best: dict[Span, Answer] = {}
        for node in sorted(nlargest(_SHORTLIST, sorted(self.survivors), key=self._relevance)):
            answer = self._answer(node)
            if answer.span not in best or answer.certainty > best[answer.span].certainty:
                best[answer.span] = answer
        return list(best.values())

    def _relevance(self, node: Node) -> float:
        """How much of the question a passage and its section cover, with the engine's certainty."""
        section = node[0], self.books[node[0]].tree.passages[node[1]].section
        covered = sum(
            each.telling * ((1 - _SECTION) * each.passages.get(node, 0) + _SECTION * each.sections.get(section, 0))
            for each in self._weights
        )
        return covered / self._whole * (1 - _ENGINE + _ENGINE * self.survivors[node])

    def _answer(self, node: Node) -> Answer:
        book = self.books[node[0]]
        passage = book.tree.passages[node[1]]
        fit, statement = best_value(passage, book.facts, self.question)
        phrasing = self._phrasing(f"{passage.title} {text_of(passage, book.facts)}", book.tree.language)
        losses = (
            _NO_VALUE * (1 - fit) if self.question.properties else _loss_as_rule(passage, book, fit),
            _WORDY * min(1, passage.length / _LONG_PASSAGE),
            _SCATTERED * (1 - phrasing),
            _ASIDE * passage.aside,
            _NO_STANDARD * (not book.is_standard),
        )
        shown = widened(passage, book.facts)
        return Answer(
            span_of(shown, book.facts),
            text_of(shown, book.facts),
            f"{passage.clause} {passage.title}".replace(PLACEHOLDER, "").strip(),
            passage.lead_in.replace(PLACEHOLDER, ""),
            statement,
            self._relevance(node) * prod(1 - loss for loss in losses),
        )

    def _phrasing(self, text: str, language: str) -> float:
        """How near to each other the question's neighbouring key words stand in the text."""
        stems = stems_of(text, language)
        places = [[at for at, stem in enumerate(stems) if stem in each.forms] for each in self.question.keywords]
        gaps = [min((abs(a - b) for a, b in product(*pair) if a != b), default=inf) for pair in pairwise(places)]
        return sum(1 / gap for gap in gaps) / len(gaps) if gaps else 1.0


def _loss_as_rule(passage: Passage, book: Book, fit: float) -> float:
    """A question that asks for no value asks for a rule, and a section gives its main rule first."""
    is_rule = has_modal(f"{passage.lead_in} {text_of(passage, book.facts)}", book.tree.language)
    first = book.tree.passages[bisect_left(book.tree.passages, passage.section, key=lambda each: each.section)]
    is_later = passage.block > first.block
    return 1 - (1 - _NO_VALUE_UNASKED * (1 - fit)) * (1 - _NO_RULE * (not is_rule)) * (1 - _LATER * is_later)


def widened(passage: Passage, facts: Facts) -> Passage:
    """A short paragraph is shown whole: the next sentence often qualifies the rule."""
    block = facts.document.blocks[passage.block]
    if passage.block < passage.last_block or len(block.text) > _SHORT_PARAGRAPH:
        return passage
    body = block.text[block.title_end :].lstrip(" .:") if block.title_end <= passage.start else block.text
    return replace(passage, start=min(passage.start, len(block.text) - len(body)), end=len(block.text.rstrip()))


def span_of(passage: Passage, facts: Facts) -> Span:
    first = facts.document.span(passage.block, passage.start, passage.start + 1)
    return Span(first.path, first.start, facts.document.span(passage.last_block, passage.end - 1, passage.end).end)


def text_of(passage: Passage, facts: Facts) -> str:
    blocks = facts.document.blocks[passage.block : passage.last_block + 1]
    if len(blocks) == 1:
        return blocks[0].text[passage.start : passage.end].replace(PLACEHOLDER, "")
    return " | ".join(block.text for block in blocks if block.text).replace(PLACEHOLDER, "")
