"""What headings, lead-ins and a table's headers add to the statements in a block."""

from dataclasses import dataclass
from functools import lru_cache

from coherence_ls.extract.lexicon import Role, lexicon
from coherence_ls.extract.quantities import find_quantities
from coherence_ls.extract.statements.clauses import parse
from coherence_ls.extract.statements.force import force_of_place, says
from coherence_ls.extract.statements.phrases import compounds_of, identifiers_of, stems_of, written
from coherence_ls.extract.statements.tokens import tokenise
from coherence_ls.model.context import Context, Neighbour
from coherence_ls.model.statement import Force, Stems
from coherence_ls.model.values import Operator, Quantity

_LONGEST_GLANCE = 400  # characters of a neighbouring text that are looked at


@dataclass(frozen=True, slots=True)
class Glance:
    """The gist of a neighbouring text."""

    label: str = ""
    stems: Stems = ()
    nouns: tuple[str, ...] = ()  # as written, in lower case
    subjects: tuple[Stems, ...] = ()
    compounds: Stems = ()
    identifiers: Stems = ()
    quantities: tuple[Quantity, ...] = ()


@lru_cache(maxsize=8192)
def glance(text: str, language: str, header: str = "") -> Glance:
    text, words = text[:_LONGEST_GLANCE], lexicon(language)
    quantities = find_quantities(text, language, header=header)
    tokens = tokenise(text, 0, len(text), quantities, words)
    clauses = [clause for clause in parse(tokens) if not clause.conditional]
    main = next((clause for clause in clauses if clause.predicate is not None and clause.subjects), None)
    if main:
        subjects = main.subjects
    elif any(clause.predicate is not None for clause in clauses):
        subjects = []
    else:  # a title or a label: "Pumps, fans and heaters"
        subjects = [clause.tokens for clause in clauses if clause.opener is not Role.OPEN]
    return Glance(
        label=written(subjects[0], text) if subjects else "",
        stems=stems_of(tokens, words),
        nouns=tuple(token.text.lower() for token in tokens if token.role is Role.NOUN),
        subjects=tuple(filter(None, (stems_of(phrase, words) for phrase in subjects))),
        compounds=tuple(compounds_of(tokens, words)),
        identifiers=tuple(identifiers_of(tokens, words)),
        quantities=tuple(quantities),
    )


class Surroundings:
    def __init__(self, context: Context, language: str) -> None:
        self.context, self.language = context, language
        self.force: Force | None = force_of_place(context, language)
        self.headings = [glance(text, language) for text in reversed(context.headings)]
        self.lead_ins = [glance(text, language) for text in reversed(context.lead_ins)]
        self.caption = glance(context.caption, language)
        self.column = glance(" ".join(context.column_headers), language)
        self.previous = glance(context.previous, language)
        cells = [(cell, glance(cell.text, language, cell.header)) for cell in context.row]
        self._label = _row_label(cells, language)
        self.row_label = self._label[1] if self._label else Glance()
        self.row = [gist for cell, gist in cells]

    @property
    def header(self) -> str:
        """Where a cell's bare number finds its unit and its operator."""
        label = self._label[0].text if self._label else ""
        return " | ".join(filter(None, (*reversed(self.context.column_headers), label, self.context.caption)))

    @property
    def row_label_text(self) -> str:
        return self._label[0].text if self._label else ""

    @property
    def label_header(self) -> Glance:
        return glance(self._label[0].header, self.language) if self._label else Glance()

    @property
    def nearest(self) -> list[Glance]:
        return [self.caption, *self.lead_ins, *self.headings[:1]]

    def conditions(self, column: int) -> list[Quantity]:
        """Limits in the headers, in the lead-in and in the cells to the left: they say when the value applies."""
        keys = [gist for cell, gist in zip(self.context.row, self.row, strict=True) if cell.column < column][:2]
        fixed = [*self.column.quantities, *(quantity for gist in keys[:1] for quantity in gist.quantities)]
        keys = [] if self.row_label in keys[:1] else keys
        others = [quantity for gist in (*keys[1:], *self.headings[:2], *self.lead_ins) for quantity in gist.quantities]
        return fixed + [quantity for quantity in others if quantity.operator is not Operator.EQUAL]


def _row_label(cells: list[tuple[Neighbour, Glance]], language: str) -> tuple[Neighbour, Glance] | None:
    """The first cell that names something in words, or else by a designation."""
    named = [
        (cell, gist)
        for cell, gist in cells
        if gist.stems and not says(cell.header.lower(), language, "columns", "remarks")
    ]
    worded = [(cell, gist) for cell, gist in named if len(gist.stems) > len(gist.identifiers) or " " in cell.text]
    return next(iter(worded or named), None)
