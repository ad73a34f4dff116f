"""How many digits a number is written with: all of them if it is copied, six if it is computed."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import TypeAlias

import numpy as np

from wekalike.arrays import Bools, Floats
from wekalike.data import Dataset, Kind, SparseCells
from wekalike.data.text import DEFAULT_DECIMALS
from wekalike.formats._number_set import NumberSet

Decimals: TypeAlias = int | list[int | None] | None
"""The most decimals of all numbers, or of each column and then the weights. None loses nothing."""

_LEAST_ROUNDED_RANGE = 0.01
_CACHED_VALUES = 2**15


def computed_decimals(results: Sequence[Dataset], sources: Sequence[Dataset] = ()) -> Decimals:
    """For batches under one header, which a filter made of `sources`.

    No filter has to say what it computes. Rounding can only harm a value with more than six
    decimals, and such a value is a copy if a source holds it too, in whatever row or column.
    """
    if sources and all(map(_is_view, results, sources)):
        return None
    long = [_long_values(numbers) for source in sources for numbers in _all_numbers(source)]
    given = NumberSet(sum(map(len, long)))
    for values in long:
        given.add(values)
    return [
        None if any(part is None for part in parts) else _column_decimals(parts, given)
        for parts in zip(*map(_columns, results), strict=True)
    ]


def _is_view(result: Dataset, source: Dataset) -> bool:
    """Whether rows and columns were only chosen, which spares the search."""
    if result.table is not source.table or result.header.class_index is not None:
        return False  # A view may have class values of its own.
    return bool((result.weights == 1).all())


def _column_decimals(parts: Sequence[Floats], given: NumberSet) -> int | None:
    values = np.concatenate(parts)
    long = _long_values(values)
    if not long.size or given.holds_any(long):
        return None
    values = values[np.isfinite(values)]
    extent = float(values.max()) - float(values.min()) or abs(values[0])
    return DEFAULT_DECIMALS if extent >= _LEAST_ROUNDED_RANGE else None


def has_long_digits(values: Floats) -> Bools:
    """Marks the values that six decimals would change."""
    with np.errstate(all="ignore"):
        marks: Bools = (np.abs(values) < 2.0**52) & (values.round(DEFAULT_DECIMALS) != values)
    return marks


def _long_values(values: Floats) -> Floats:
    return values[has_long_digits(values)]


def _all_numbers(data: Dataset) -> Iterator[Floats]:
    cells = data.cells
    values = cells.values if isinstance(cells, SparseCells) else cells.ravel()
    yield from np.array_split(values, 1 + len(values) // _CACHED_VALUES)
    yield data.weights


def _columns(data: Dataset) -> Iterator[Floats | None]:
    """The values that occur in each column, None if they are not numbers, and the weights."""
    cells = data.cells
    columns: Iterator[Floats]
    if isinstance(cells, SparseCells):
        flipped = cells.transposed()
        listed = (flipped.values[slice(*span)] for span in pairwise(flipped.starts.tolist()))
        columns = (each if len(each) == len(data) else np.append(each, 0) for each in listed)
    else:
        columns = iter(cells.T)
    for attribute, column in zip(data.header.attributes, columns, strict=True):
        yield column if attribute.kind is Kind.NUMERIC else None
    yield data.weights
