"""Write the number of a list item or a section in letters or Roman numerals."""

_ROMAN = (
    *((1000, "m"), (900, "cm"), (500, "d"), (400, "cd"), (100, "c"), (90, "xc"), (50, "l"), (40, "xl")),
    *((10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i")),
)


def counted(number: int, first: str) -> str:
    """The label of an item in a series whose first is "a", "A", "i" or "I"; otherwise digits."""
    if first in ("a", "A") and 0 < number <= 26:
        return chr(ord(first) + number - 1)
    if first not in ("i", "I") or not 0 < number < 4000:
        return str(number)
    numeral = ""
    for value, letters in _ROMAN:
        times, number = divmod(number, value)
        numeral += letters * times
    return numeral if first == "i" else numeral.upper()
