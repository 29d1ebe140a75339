"""Join a lower and an upper bound into one range: "34 inches minimum and 38 inches maximum"."""

from msgspec.structs import replace

from coherence_ls.extract.quantities.words import TOKEN, Sentence
from coherence_ls.model.values import LOWER_BOUNDS, UPPER_BOUNDS, Operator, Quantity


def join_bounds(sentence: Sentence, quantities: list[Quantity], offset: int) -> list[Quantity]:
    joined: list[Quantity] = []
    for quantity in quantities:
        if joined and _are_ends(sentence, joined[-1], quantity, offset) and not _is_parallel(joined, quantity):
            joined[-1] = _range(joined[-1], quantity)
        else:
            joined.append(quantity)
    return joined


def _are_ends(sentence: Sentence, first: Quantity, second: Quantity, offset: int) -> bool:
    low, high = (first, second) if first.operator in LOWER_BOUNDS else (second, first)
    if low.operator not in LOWER_BOUNDS or high.operator not in UPPER_BOUNDS or first.factor or second.factor:
        return False
    every = sentence.numbers.first("every")
    if first.dimension != second.dimension or (first.comparative == every) != (second.comparative == every):
        return False
    if first.counted and second.counted and first.counted != second.counted:
        return False
    data = sentence.operators
    between = set(TOKEN.findall(sentence.lower, first.phrase_end - offset, second.phrase_start - offset))
    if (
        not between - {",", "/", ";"} - set(first.counted.lower().split())
        <= data["coordinators"] | data["range_fillers"]
    ):
        return False
    hints = {each.comparative for each in (first, second)} - data["degree_words"] - {""}
    is_backwards = low.amounts[0].base > high.amounts[0].base
    is_band = (first.operator, second.operator) == (Operator.BELOW, Operator.ABOVE)  # "below 0 °C and above 45 °C"
    if is_backwards and (hints or is_band):  # "no closer than 9 m and no higher than 2 m"
        return False
    if between & data["alternatives"]:  # "not less than 3 or more than 5" is a range; "under 3 or over 5" is not
        if hints and between & data["links"]:
            return False  # "shall not be narrower than 1 m or be longer than 2 m"
        inclusive = low.operator is Operator.AT_LEAST and high.operator is Operator.AT_MOST
        return inclusive and (bool(low.comparative and high.comparative) or not is_backwards)
    return True


def _is_parallel(earlier: list[Quantity], quantity: Quantity) -> bool:
    """Whether it answers an earlier bound: "at least 7 m where the gap is 5 m or less, and at least 9 m elsewhere"."""
    return len(earlier) > 1 and (earlier[-2].operator, earlier[-2].dimension) == (quantity.operator, quantity.dimension)


def _range(first: Quantity, second: Quantity) -> Quantity:
    """Its lower bound comes first, so that a range which runs backwards is one that nothing can meet."""
    low, high = (first, second) if first.operator in LOWER_BOUNDS else (second, first)
    return replace(
        first,
        end=second.end,
        phrase_end=second.phrase_end,
        operator=Operator.RANGE,
        amounts=low.amounts + high.amounts,
        restated=low.restated + high.restated if low.restated else (),
        counted=first.counted or second.counted,
    )
