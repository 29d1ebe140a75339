"""A colour, material, shape, state or class differs.

## What it does

Compares what two statements say of one thing, where both name a member of the same class: two colours, two materials,
on and off, two IP ratings. A vaguer word ("steel" for "stainless steel") and a higher class than the one required pass.

## Why it matters

The wrong part is ordered, or the reader expects the wrong behaviour.

## Example

    standard:  The emergency stop button shall be red.
    manual:    The emergency stop button is yellow.

## Fix

Take the other statement's word. It is never safe.
"""

from collections.abc import Iterator

from coherence_ls.checks.base import Check
from coherence_ls.checks.disagreement import Disagreement
from coherence_ls.extract.attributes import spell
from coherence_ls.model.finding import Edit, Fix, Kind
from coherence_ls.model.values import Operator

CHECK = Check("attribute-mismatch", Kind.ATTRIBUTE, __doc__)


def message(found: Disagreement) -> str:
    return found.message()


def fixes(found: Disagreement) -> Iterator[Fix]:
    side, reference = found.stated, found.reference.statement.attribute
    denied = side.statement.value.operator is Operator.NOT  # the "not" lies outside the range
    if reference and not denied and (text := spell(reference, side.statement.text, side.entry.language)):
        yield Fix(f"Change to {text}", (Edit(side.value_span, text),))
