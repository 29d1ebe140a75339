"""What headings, lead-ins and a table's headers add to the statements in a block."""

import re

from coherence_ls.extract.lexicon import lexicon
from coherence_ls.extract.quantities import operator_in_header
from coherence_ls.extract.statements.force import force_of_place, is_record, says
from coherence_ls.extract.statements.glance import Glance, glance
from coherence_ls.extract.statements.phrases import joined
from coherence_ls.model.context import Context, Neighbour
from coherence_ls.model.document import Cell
from coherence_ls.model.statement import Force, Stems
from coherence_ls.model.values import Operator, Quantity

_SERIAL = re.compile(r"[A-Z]{0,3}-?\d+(?:\.\d+)*[a-z.]?")


class Surroundings:
    def __init__(self, context: Context, language: str, cell: Cell | None = None, own_text: str = "") -> None:
        self.context, self.language = context, language
        self.force: Force | None = force_of_place(context, language)
        self.is_record = is_record(context, language)
        self.headings = [glance(text, language) for text in reversed(context.headings)]
        self.lead_ins = [glance(text, language) for text in reversed(context.lead_ins)]
        self.caption = glance(context.caption, language)
        self.column = glance(" ".join(context.column_headers), language)
        self.previous = glance(context.previous, language)
        self.nearest = [self.caption, *self.lead_ins, *self.headings[:1]]

        column = cell.column if cell else 0
        cells = [(other, glance(other.text, language, other.header)) for other in context.row]
        cells = [(other, gist) for other, gist in cells if not is_serial(other.header, other.text, language)]
        self.row = [gist for _, gist in cells]
        self._cells = cells
        self._keys = [gist for other, gist in cells if other.column < column]
        # A cell with words of its own at the head of a row is that row's label.
        is_label = bool(cell) and not self._keys and len(glance(own_text, language).stems) > 1
        labels = [] if is_label else _row_labels(cells, column, language)
        self.row_label = labels[0][1] if labels else glance("", language)
        self.row_label_text = labels[0][0].text if labels else ""
        self.label_header = glance(labels[0][0].header if labels else "", language)
        # A bare letter or number takes its family from its header: "B" under "Category".
        short = (
            f"{other.header} {other.text}" for other, _ in cells[:1] if len(other.text) <= 2 and other.column < column
        )
        self.row_identifiers = joined(glance(text, language).identifiers for text in short)
        self.further_labels = [gist for other, gist in labels[1:] if other.column < column]

    @property
    def header(self) -> str:
        """Where a cell's bare number finds its unit and its operator."""
        units = lexicon(self.language).grammar["columns"]["unit"]
        group = " ".join((*self.context.column_headers[:-1], ""))
        named = (cell for cell in self.context.row if cell.header.removeprefix(group).lower() in units)
        unit = (f"({cell.text})" for cell in named if cell.text)
        parts = (*reversed(self.context.column_headers), self.row_label_text, self.context.caption, *unit)
        return " | ".join(filter(None, parts))

    @property
    def is_result(self) -> bool:
        """Whether its column holds what was measured, so that "Largest gap" in its row is no limit."""
        headers = self.context.column_headers
        return (
            bool(headers)
            and says(headers[-1].lower(), self.language, "columns", "result")
            and not says(headers[-1].lower(), self.language, "columns", "intended")
            and not operator_in_header(" ".join(headers), self.language)
        )

    @property
    def is_key(self) -> bool:
        """Whether this cell begins a row of figures, and so says which case the row is for."""
        return not self._keys and any(gist.quantities for gist in self.row)

    def rival_headers(self, dimension: str) -> Stems:
        """The headers of the other columns that give this row a value of the same dimension."""
        rivals = (cell for cell, gist in self._cells if any(q.dimension == dimension for q in gist.quantities))
        return joined(glance(cell.header, self.language).stems for cell in rivals)

    def conditions(self) -> list[Quantity]:
        """Quantities that say when a value applies: in its headers and row key, and limits further off."""
        fixed = [*self.column.quantities, *(quantity for gist in self._keys[:1] for quantity in gist.quantities)]
        further = self.further_labels if self.row else (*self.headings[:2], *self.lead_ins)
        return fixed + [q for gist in further for q in gist.quantities if q.operator is not Operator.EQUAL]


def is_serial(header: str, text: str, language: str) -> bool:
    """Whether a cell only numbers its row."""
    numbering = lexicon(language).grammar["columns"]["numbering"]
    return _SERIAL.fullmatch(text) is not None and header.lower().strip(".#") in ("", *numbering) and header != ""


def _row_labels(cells: list[tuple[Neighbour, Glance]], column: int, language: str) -> list[tuple[Neighbour, Glance]]:
    """The cells that name something: those in words before those that give only a designation."""
    named = [
        (cell, gist)
        for cell, gist in cells
        if gist.stems and not any(says(cell.header.lower(), language, "columns", kind) for kind in ("remarks", "unit"))
        if cell.column < column or not gist.quantities or len(gist.stems) > 2
    ]
    return sorted(
        named, key=lambda found: len(found[1].stems) <= len(found[1].identifiers) and " " not in found[0].text
    )
