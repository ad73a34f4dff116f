from numpy.typing import ArrayLike

from wekalike.arrays import Floats, Ints

def exp(values: ArrayLike) -> Floats:
    """Java's exp of each value."""

def log(values: ArrayLike) -> Floats:
    """Java's natural logarithm of each value."""

def total(values: ArrayLike) -> float:
    """The sum from left to right; `np.sum` adds pairwise."""

def row_totals(table: Floats) -> Floats:
    """The `total` of each row."""

def first_largest(table: Floats) -> Floats:
    """The column of each row's first largest cell, or NaN if none is above 0."""

def hash_units(units: memoryview) -> int:
    """Java's hash of a string's UTF-16 units."""

def weka_order(values: ArrayLike) -> Ints:
    """The positions in the order of WEKA's unstable sort, missing values last."""
