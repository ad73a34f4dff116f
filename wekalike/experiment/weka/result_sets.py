"""A file of results, sorted into data sets and result sets, and tested pair by pair."""

import re
from collections.abc import Sequence

import numpy as np

from wekalike.arrays import Ints
from wekalike.data import Dataset
from wekalike.data.text import cell_text
from wekalike.errors import DataError, warn
from wekalike.experiment.paired import PairedTest, paired_test
from wekalike.experiment.scores import TEST_SIZE, TRAINING_SIZE
from wekalike.java.arithmetic import divide, total

_PACKAGES = re.compile(r"weka\.(?:classifiers|filters|attributeSelection)\.")


class ResultSets:
    """A result set is a column of the table, usually a scheme. Both kinds count from 0."""

    def __init__(
        self,
        results: Dataset,
        *,
        compared: int,
        data_keys: Sequence[int],
        set_keys: Sequence[int],
        order_keys: Sequence[int],
        corrected: bool,
    ) -> None:
        """Rows are paired by their position once sorted by `order_keys`, the last one first."""
        for column in (*data_keys, *set_keys, *order_keys):
            if np.isnan(results.column(column)).any():
                name = results.header.names[column]
                raise DataError(f"The key column {name!r} has missing values. Check -D -G -R -F.")
        data_numbers, data_names = _groups(results, data_keys)
        set_numbers, set_names = _groups(results, set_keys)
        self.data_names = [name.removeprefix("weka.classifiers.") for name in data_names]
        self.set_names = [_PACKAGES.sub("", name) for name in set_names]
        self.compared_name = results.header.names[compared]
        self._values = results.column(compared)
        self._sizes = None
        if corrected and {TEST_SIZE, TRAINING_SIZE} <= set(results.header.names):
            columns = map(results.header.index_of, (TEST_SIZE, TRAINING_SIZE))
            self._sizes = [results.column(column) for column in columns]
        self._rows: dict[tuple[int, int], list[int]] = {}
        order: Ints = np.lexsort([results.column(column) for column in order_keys])
        for row in order.tolist():
            self._rows.setdefault((data_numbers[row], set_numbers[row]), []).append(row)
        self._warn_of_gaps()

    def has_rows(self, data_set: int, result_set: int) -> bool:
        return (data_set, result_set) in self._rows

    def test(self, data_set: int, base: int, other: int) -> PairedTest | None:
        """None if the rows cannot be paired."""
        base_rows, other_rows = (self._rows.get((data_set, each), []) for each in (base, other))
        if not base_rows or len(base_rows) != len(other_rows):
            return None
        overlap = divide(*(total(sizes[base_rows]) for sizes in self._sizes)) if self._sizes else 0
        values = self._values
        return paired_test(values[base_rows].tolist(), values[other_rows].tolist(), overlap)

    def _warn_of_gaps(self) -> None:
        for data_set, name in enumerate(self.data_names):
            numbers = range(len(self.set_names))
            counts = [len(self._rows.get((data_set, number), ())) for number in numbers]
            if len(set(counts)) > 1:
                listed = ", ".join(map(str, counts))
                warn(f"On {name} the result sets have {listed} rows. Only equals are compared.")


def _groups(results: Dataset, keys: Sequence[int]) -> tuple[list[int], list[str]]:
    """Each row's group, numbered by first appearance, and the name of each group."""
    numbers: dict[tuple[float, ...], int] = {}
    rows = results.values[:, list(keys)].tolist()
    groups = [numbers.setdefault(tuple(cells), len(numbers)) for cells in rows]
    names = [
        " ".join(cell_text(results, key, cell) for key, cell in zip(keys, cells, strict=True))
        for cells in numbers
    ]
    return groups, names
