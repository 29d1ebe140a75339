"""Keep a cell that we write from being run as a formula by the spreadsheet that opens it."""

import re

# Apostrophes that the text itself begins with are counted in, so that `unescaped` gives back exactly that text.
_FORMULA = re.compile(r"['\s]*[=+\-@＝＋－＠]")  # =A1, -2+3, @SUM(…)
_NUMBER = re.compile(r"-[0-9]+(?:\.[0-9]+)?")  # -40, which is only a number


def escaped(cell: str) -> str:
    return f"'{cell}" if _FORMULA.match(cell) and not _NUMBER.fullmatch(cell) else cell


def unescaped(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell
