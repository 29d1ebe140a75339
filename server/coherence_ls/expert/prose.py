"""An explanation as plain text, for a terminal or an editor."""

from collections.abc import Iterator

from coherence_ls.expert.explanation import Explanation, Reading, Rule, Weighing

_BARS = "▁▂▃▄▅▆▇█"


def lines(explanation: Explanation) -> Iterator[str]:
    if finding := explanation.finding:
        yield f"{finding.severity}[{finding.code}] {finding.id}, confidence {finding.confidence:.2f}"
    yield explanation.summary
    for title, reading in (("Statement", explanation.stated), ("Compared with", explanation.reference)):
        if reading:
            yield from ("", f"{title}: {reading.place}", f"  “{reading.quotation}”", f"  {reading.tuple}")
    if explanation.weighing:
        yield from _weighing(explanation.weighing)
    if explanation.rivals:
        yield from ("", "Also considered")
        yield from (f"  {_brief(rival.reading)}: {rival.outcome}" for rival in explanation.rivals)
    if explanation.reasons:
        yield from ("", *explanation.reasons)


def record(rule: Rule) -> str:
    return f"support {rule.support}" + ("" if rule.precision is None else f", precision {rule.precision:.2f}")


def _weighing(weighing: Weighing) -> Iterator[str]:
    yield from ("", "Inputs, and the confidence as each goes from 0 to 1")
    width = max(len(each.name) for each in weighing.inputs)
    for each in weighing.inputs:
        bars = "".join(_BARS[round(point * (len(_BARS) - 1))] for point in each.curve)
        curve = f"{each.curve[0]:.2f} {bars} {each.curve[-1]:.2f}"
        yield f"  {each.name:{width}} {each.value:.2f}   {curve}   {each.meaning}"
    yield from ("", "Rules that fired most, with their share" if weighing.fired else "No rule fired.")
    for firing in weighing.fired:
        yield f"  {firing.share:4.0%}  rule {firing.rule.number} ({record(firing.rule)})"
        yield f"        {firing.rule.text}"
    for case in weighing.neighbours[:1]:
        label = "a fault" if case.is_fault else "no fault"
        yield from ("", f"Nearest model-labelled example: {label}, at a distance of {case.distance:.2f}")
        yield from (f"  {case.stated}", f"  {case.reference}")


def _brief(reading: Reading) -> str:
    return f"{reading.place} {reading.tuple}"
