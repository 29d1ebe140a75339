"""Every check, by its code."""

from coherence_ls.checks import (
    attribute_mismatch,
    broken_include,
    conversion_mismatch,
    count_mismatch,
    impossible_range,
    limit_violated,
    stale_field,
    uncited_standard,
    unit_mismatch,
    value_mismatch,
    weaker_limit,
)
from coherence_ls.checks.base import Check
from coherence_ls.checks.concepts import acronym_conflict, forbidden_term, term_variant, undefined_acronym
from coherence_ls.checks.references.checker import MODULES as REFERENCE_CHECKS

CHECKS: dict[str, Check] = {
    check.code: check
    for check in (
        value_mismatch.CHECK,
        limit_violated.CHECK,
        weaker_limit.CHECK,
        unit_mismatch.CHECK,
        conversion_mismatch.CHECK,
        impossible_range.CHECK,
        count_mismatch.CHECK,
        attribute_mismatch.CHECK,
        term_variant.CHECK,
        acronym_conflict.CHECK,
        undefined_acronym.CHECK,
        forbidden_term.CHECK,
        broken_include.CHECK,
        stale_field.CHECK,
        uncited_standard.CHECK,
        *(module.CHECK for module in REFERENCE_CHECKS),
    )
}
