"""How rows are dealt into folds: at random, by group or by time."""

import functools
import heapq
from dataclasses import dataclass

import numpy as np

from wekalike.arrays import Floats, Ints
from wekalike.data import Dataset
from wekalike.data.header import Role
from wekalike.errors import DataError, OptionError
from wekalike.evaluation.folds import Split, check_fold_count, cross_validation_splits
from wekalike.java.random import Random


@dataclass(frozen=True)
class Folding:
    """Folds that keep the rows of a `group` column together, or follow a `time` column.

    With neither, they are WEKA's. Draw the `splits` on the whole data, and train on `features`.
    """

    group: str | None = None
    time: str | None = None

    def __post_init__(self) -> None:
        if self.group is not None and self.time is not None:
            raise OptionError("Folds either keep groups together or follow time. Give only one.")

    def __bool__(self) -> bool:
        return self.group is not None or self.time is not None

    def __str__(self) -> str:
        if self.group is not None:
            return f"grouped by {self.group}"
        return "at random" if self.time is None else f"in order of {self.time}"

    def features(self, data: Dataset) -> Dataset:
        """The same rows with the group column as an ID, which no model learns from."""
        if self.group is None:
            return data
        column = _column(data, self.group)
        if data.header.attributes[column].role in ("id", "ignore"):
            return data
        return _with_role(data, column, "id")

    def splits(self, data: Dataset, folds: int, random: Random) -> list[Split]:
        if self.group is not None:
            return _group_splits(data, self.group, folds, random)
        if self.time is not None:
            return _time_splits(data, self.time, folds)
        return cross_validation_splits(data, folds, random)


def _column(data: Dataset, name: str) -> int:
    index = data.header.index_of(name)
    if index == data.header.class_index:
        raise OptionError(f"{name!r} is the class, so it cannot decide the folds.")
    return index


def _group_splits(data: Dataset, name: str, folds: int, random: Random) -> list[Split]:
    check_fold_count(folds, len(data))
    groups = _group_numbers(data, _column(data, name))
    sizes = np.bincount(groups)
    if len(sizes) < folds:
        raise DataError(
            f"{name!r} has {len(sizes)} groups, too few for {folds} folds. Ask for fewer folds."
        )
    order = random.permutation(len(sizes))
    # A large group must be placed early if the small ones are to even the folds out.
    order = order[np.argsort(-(sizes[order] * 4 * folds // len(data)), kind="stable")]
    strata = _rarest_labels(data, groups)
    fold_of_group, rows_in_fold = np.empty(len(sizes), np.intp), [0] * folds
    for stratum in np.unique(strata).tolist():
        emptiest = sorted((0, rows, number) for number, rows in enumerate(rows_in_fold))
        members = order[strata[order] == stratum]
        for group, size in zip(members.tolist(), sizes[members].tolist(), strict=True):
            of_stratum, rows, number = emptiest[0]
            heapq.heapreplace(emptiest, (of_stratum + size, rows + size, number))
            fold_of_group[group], rows_in_fold[number] = number, rows + size
    fold_of_row, shuffled = fold_of_group[groups], random.permutation(len(data))

    def training_rows(number: int) -> Ints:
        return shuffled.compress(fold_of_row[shuffled] != number)

    return [
        Split(functools.partial(training_rows, number), np.flatnonzero(fold_of_row == number))
        for number in range(folds)
    ]


def _group_numbers(data: Dataset, column: int) -> Ints:
    """Groups count in order of appearance. A row without a value is a group of its own."""
    cells = data.column(column).tolist()
    pool = data.pools.get(column)
    numbers: dict[object, int] = {}
    keys = (
        (row,) if cell != cell else cell if pool is None else pool[int(cell)]
        for row, cell in enumerate(cells)
    )
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys], np.intp)


def _rarest_labels(data: Dataset, groups: Ints) -> Ints:
    """For each group, the rank by frequency of the rarest label in it."""
    strata = np.zeros(groups.max() + 1, np.intp)
    if data.header.class_attribute.is_nominal:
        known = data.y >= 0
        counts = np.bincount(data.y[known], minlength=len(data.header.classes))
        ranks = np.argsort(np.argsort(counts, kind="stable"))
        strata += len(ranks)
        np.minimum.at(strata, groups[known], ranks[data.y[known]])
    return strata


def _time_splits(data: Dataset, name: str, folds: int) -> list[Split]:
    """Cut the rows into `folds + 1` periods. Each but the first is tested on all before it."""
    check_fold_count(folds, len(data))
    times = _times(data, _column(data, name))
    if gaps := np.count_nonzero(np.isnan(times)):
        raise DataError(f"{name!r} is missing in {gaps:,} of the rows. Fill it in or drop them.")
    order = np.argsort(times, kind="stable")
    starts = np.flatnonzero(np.diff(times[order])) + 1  # Rows of one time stay together.
    if len(starts) < folds:
        raise DataError(
            f"{name!r} has {len(starts) + 1} different times, and {folds} folds need "
            f"{folds + 1}. Ask for fewer folds."
        )
    numbers = np.arange(folds)
    even = np.searchsorted(starts, (numbers + 1) * len(data) // (folds + 1))
    # Each cut must come after the last, and leave a time for each that follows.
    chosen = np.maximum.accumulate((even - numbers).clip(0, len(starts) - folds)) + numbers
    cuts = [*starts[chosen].tolist(), len(data)]
    return [Split(order[: cuts[at]], order[cuts[at] : cuts[at + 1]]) for at in range(folds)]


def _times(data: Dataset, column: int) -> Floats:
    if data.header.attributes[column].is_numeric:
        return data.column(column)
    return _with_role(data.select([column]), 0, "date").column(0)


def _with_role(data: Dataset, column: int, role: Role) -> Dataset:
    from wekalike.roles.applying import with_roles
    from wekalike.roles.options import Chosen

    return with_roles(data, {column: Chosen(role)})
