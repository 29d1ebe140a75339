"""Similarity measures, from 0 (nothing shared) to 1 (the same). What is empty resembles nothing."""

from collections.abc import Set
from math import sqrt

from rapidfuzz.distance import Levenshtein

# Needleman-Wunsch with match +1, mismatch -1 and gap -1 scores (len(a) + len(b) - distance) / 2 under these weights.
_ALIGNMENT_WEIGHTS = (3, 3, 4)


def cosine(a: Set[str], b: Set[str]) -> float:
    return len(a & b) / sqrt(len(a) * len(b)) if a and b else 0.0


def jaccard(a: Set[str], b: Set[str]) -> float:
    return len(a & b) / len(a | b) if a and b else 0.0


def dice(a: Set[str], b: Set[str]) -> float:
    return 2 * len(a & b) / (len(a) + len(b)) if a and b else 0.0


def overlap(a: Set[str], b: Set[str]) -> float:
    """1 when either set holds the other."""
    return len(a & b) / min(len(a), len(b)) if a and b else 0.0


def levenshtein(a: str, b: str) -> float:
    """The share of the longer text that needs no edit."""
    return Levenshtein.normalized_similarity(a, b) if a and b else 0.0


def needleman_wunsch(a: str, b: str) -> float:
    """The best global alignment's score, scaled from the worst that these lengths allow to that of equal texts."""
    return Levenshtein.normalized_similarity(a, b, weights=_ALIGNMENT_WEIGHTS) if a and b else 0.0
