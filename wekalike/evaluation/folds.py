"""WEKA's folds and splits, as row numbers."""

import functools
from collections.abc import Callable, Iterator

import numpy as np

from wekalike.arrays import Ints
from wekalike.data import Dataset
from wekalike.errors import DataError, OptionError
from wekalike.evaluation._sampling import gather_by_class
from wekalike.java.arithmetic import round_half_up
from wekalike.java.random import Random

_MOST_STORED_FOLDS = 200


class Split:
    """The numbers of the training and test rows, for `Dataset.take`. It unpacks as `train, test`.

    Given a function for the training rows, they exist only while they are in use.
    """

    def __init__(self, train: Ints | Callable[[], Ints], test: Ints) -> None:
        self._train, self.test = train, test

    @property
    def train(self) -> Ints:
        return self._train() if callable(self._train) else self._train

    def __iter__(self) -> Iterator[Ints]:
        return iter((self.train, self.test))


def stratify(data: Dataset, order: Ints, folds: int) -> Ints:
    """Rearrange `order` so that each fold gets its share of every class, if that is nominal."""
    if not data.header.class_attribute.is_nominal:
        return order
    gathered = order[gather_by_class(data.y[order])]
    return np.concatenate([gathered[start::folds] for start in range(min(folds, len(order) or 1))])


def fold(order: Ints, folds: int, number: int) -> Split:
    """The `Split` for fold `number`, from 0. It tests on one slice of the rows in `order`.

    It trains on the other rows, in their order.
    """
    check_fold_count(folds, len(order))
    size, longer_folds = divmod(len(order), folds)
    start = number * size + min(number, longer_folds)
    end = start + size + (number < longer_folds)
    return Split(np.concatenate([order[:start], order[end:]]), order[start:end])


def cross_validation_splits(data: Dataset, folds: int, random: Random) -> list[Split]:
    """Shuffle, stratify, and shuffle each fold's training rows, all with the one generator."""
    check_fold_count(folds, len(data))
    return shuffled_folds(stratify(data, random.permutation(len(data)), folds), folds, random)


def shuffled_folds(order: Ints, folds: int, random: Random) -> list[Split]:
    """The `Split` of every fold of `order`, each with its training rows shuffled."""
    splits = []
    for number in range(folds):
        seed, (train, test) = random.resuming_seed(), fold(order, folds, number)
        train = random.shuffled(train)
        # Stored, the training rows of leave-one-out would take memory by the square of the rows.
        again = functools.partial(_training_rows, order, folds, number, seed)
        splits.append(Split(train if folds <= _MOST_STORED_FOLDS else again, test))
    return splits


def percentage_split(rows: int, percent: float, random: Random | None) -> Split:
    """Train on the first `percent` of the rows, shuffled unless `random` is None."""
    order = np.arange(rows) if random is None else random.permutation(rows)
    size = round_half_up(rows * percent / 100)
    return Split(order[:size], order[size:])


def check_percentage(percent: float) -> None:
    """Other libraries take a share, so a value up to 1 is far likelier a slip than meant."""
    if 0 < percent <= 1:
        raise OptionError(
            f"A split is a percentage, so {percent:g} would train on {percent:g} % of the rows. "
            "Give more than 1, such as 66 for two thirds."
        )
    if not 0 < percent < 100:
        raise OptionError(f"The split must be a percentage above 1 and below 100, not {percent}.")


def _training_rows(order: Ints, folds: int, number: int, seed: int) -> Ints:
    return Random(seed).shuffled(fold(order, folds, number).train)


def check_fold_count(folds: int, rows: int) -> None:
    if folds < 2:
        raise OptionError(f"There must be 2 or more folds, not {folds}.")
    if folds > rows:
        raise DataError(f"{rows} rows cannot be cut into {folds} folds. Ask for fewer folds.")
