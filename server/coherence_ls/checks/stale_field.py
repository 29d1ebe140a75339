"""A field shows something other than what it would show if it were updated.

## What it does

Reports a cross-reference or a sequence number in a Word file whose stored text is out of date, or whose bookmark is
gone.

## Why it matters

Word does not update fields as one types, so the text that is sent out may point to the wrong clause, table or figure.

## Example

    The sizes are in Table 2.      (the field's bookmark is on what is now Table 3)

## Fix

Update the fields in Word (Ctrl+A, F9). Where the right text is known it is offered, never as a safe fix.
"""

from coherence_ls.checks.base import Check
from coherence_ls.model.finding import Kind

CHECK = Check("stale-field", Kind.REFERENCE, __doc__)
