"""Read, compare and write quantities."""

from coherence_ls.extract.quantities.digits import Rounding
from coherence_ls.extract.quantities.equality import same_amount
from coherence_ls.extract.quantities.headers import operator_in_header, unit_in_header
from coherence_ls.extract.quantities.scan import find_quantities
from coherence_ls.extract.quantities.writing import describe, rewrite

__all__ = ["Rounding", "describe", "find_quantities", "operator_in_header", "rewrite", "same_amount", "unit_in_header"]
