from benchmarks.extraction import Label, score


def label(text, span, **fields):
    return Label(text.index(span), text.index(span) + len(span), **fields)


def test_counts_hits_misses_and_extras():
    text = "The gate is at least 3 m wide, weighs 40 kg, opens in 9 s and is of class B."
    labels = [
        label(text, "3 m", unit="m", directions={">"}),
        label(text, "40 kg", unit="lb", directions={"<"}),
        label(text, "class B"),
    ]
    counts, errors = score([(text, labels)], may_lead=False)
    assert (counts["value"], counts["false value"], counts["unit"], counts["false unit"]) == (2, 1, 1, 2)
    assert (counts["direction"], counts["directions"], counts["labels"]) == (1, 2, 3)
    assert len(errors) == 4
