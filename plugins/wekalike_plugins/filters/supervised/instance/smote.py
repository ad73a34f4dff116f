"""Making new rows of a rare class, between those that it has."""

from collections.abc import Callable
from typing import Annotated

import numpy as np

from wekalike.plugin import (
    DataError,
    Dataset,
    Floats,
    Handles,
    Ints,
    Kind,
    Option,
    OptionError,
    Random,
    parallel_map,
    require_memory,
)
from wekalike.plugin.data import stacked
from wekalike.plugin.java import row_totals
from wekalike.plugin.options import single_index
from wekalike_plugins.common.batches import batch_slices
from wekalike_plugins.filters._sampling import RowSampler

_SMALLEST = "0"


class SMOTE(RowSampler):
    """Adds rows to the smallest class, each between one of its rows and a near neighbour.

    Only the first batch grows, so under FilteredClassifier no test row is made up. Distances are
    not scaled: put Normalize first if the attributes have different units.

    References
    ----------
    Chawla, Bowyer, Hall and Kegelmeyer (2002), SMOTE: Synthetic Minority Over-sampling Technique.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.filters import SMOTE
    >>> _, grown = SMOTE(percent=200).fit(wekalike.load_dataset("iris"))
    >>> len(grown)
    250
    """

    handles = Handles.TABULAR | Handles.NOMINAL_CLASS | Handles.UNLABELLED_ROWS
    supervised = True

    label: Annotated[
        str, Option("-C", "The class to add to: its number from 1, or its name. 0 is the smallest.")
    ] = _SMALLEST
    neighbours: Annotated[int, Option("-K", "How many neighbours a row has.", min=1)] = 5
    percent: Annotated[
        float, Option("-P", "New rows, in percent of the class's rows.", min=0, max=1e12)
    ] = 100.0
    # Not `seed`, since schemes that hold this filter must not replace it.
    sampling_seed: Annotated[int, Option("-S", "Seed of the random numbers.")] = 1

    def sample(self, data: Dataset) -> Dataset:
        if not len(data):
            return data
        label = self._chosen_label(data)
        rows = data.take(data.y == label)
        if len(rows) < 2:
            raise DataError(
                f"SMOTE needs two or more rows of the class {data.header.classes[label]!r}, and "
                f"there are {len(rows)}. Choose another class with -C."
            )
        count = int(len(rows) * self.percent / 100)
        require_memory(48 * count * len(data.columns), f"{count:,} new rows")
        neighbours = _nearest(rows, data, min(self.neighbours, len(rows) - 1))
        return stacked(data, Dataset(data.header, self._new_cells(rows, neighbours)))

    def _chosen_label(self, data: Dataset) -> int:
        if self.label == _SMALLEST:
            sizes = np.bincount(data.labelled().y, minlength=1)
            return int(np.where(sizes > 0, sizes, len(data) + 1).argmin())
        try:
            return single_index(self.label, data.header.classes)
        except (OptionError, DataError):
            labels = ", ".join(data.header.classes)
            raise OptionError(f"SMOTE -C {self.label} is none of the classes {labels}.") from None

    def _new_cells(self, rows: Dataset, neighbours: Ints) -> Floats:
        random, cells, attributes = Random(self.sampling_seed), rows.values, rows.header.attributes
        whole, fraction = divmod(self.percent / 100, 1)
        turns = np.full(len(rows), int(whole))
        if extra := int(fraction * len(rows)):
            turns[random.permutation(len(rows))[:extra]] += 1
        origins = np.repeat(np.arange(len(rows)), turns)
        numeric = [column for column, each in enumerate(attributes) if each.is_numeric]
        picks, gaps = np.empty(len(origins), np.intp), np.empty((len(origins), len(numeric)))
        for turn in range(len(origins)):
            picks[turn] = random.next_below(neighbours.shape[1])
            gaps[turn] = [random.next_double() for _ in numeric]
        new = cells[origins]
        own, others = new[:, numeric], cells[:, numeric][neighbours[origins, picks]]
        with np.errstate(invalid="ignore", over="ignore"):
            new[:, numeric] = own + gaps * (others - own)
        voters = np.column_stack([np.arange(len(rows)), neighbours])
        for column, attribute in enumerate(attributes):
            if attribute.is_nominal:
                new[:, column] = _commonest(cells[voters, column])[origins]
            elif attribute.kind is Kind.DATE:
                new[:, column] = np.trunc(new[:, column])
        return new


def _commonest(labels: Floats) -> Floats:
    """The first of the commonest known labels in each row; missing if none is known."""
    ordered = np.sort(labels, axis=1)
    places = np.arange(labels.shape[1])
    run_starts = np.where(ordered != np.roll(ordered, 1, axis=1), places, 0)
    run_lengths = places - np.maximum.accumulate(run_starts, axis=1)
    return np.asarray(ordered[np.arange(len(labels)), run_lengths.argmax(axis=1)])


def _nearest(rows: Dataset, data: Dataset, count: int) -> Ints:
    """For each row, so many others by rising distance. Ties go by the order of the rows."""
    terms = [_distance_term(rows, data, column) for column in rows.header.feature_indices]

    def of_batch(batch: slice) -> Ints:
        own = np.arange(batch.start, batch.stop)
        sums = np.zeros((len(own), len(rows)))
        with np.errstate(invalid="ignore", over="ignore"):
            for term in terms:
                sums += term(batch)
        distances = np.fmin(np.sqrt(sums), np.inf)  # A missing number puts a row last.
        distances[own - batch.start, own] = np.nan
        bounds = np.partition(distances, count - 1, axis=1)[:, count - 1, None]
        owners, found = np.nonzero(distances <= bounds)
        found = found[np.lexsort((distances[owners, found], owners))]
        starts = np.searchsorted(owners, own - batch.start)
        return np.asarray(found[starts[:, None] + np.arange(count)])

    return np.concatenate(parallel_map(of_batch, batch_slices(len(rows), len(rows), 2**15)))


def _distance_term(rows: Dataset, data: Dataset, column: int) -> Callable[[slice], Floats]:
    """What one attribute adds to the squared distances of some rows to all."""
    attribute, values = data.header.attributes[column], rows.column(column)
    if attribute.is_numeric:
        return lambda batch: np.square(values[batch, None] - values)
    # Labels lie as far apart as their shares of the classes. Missing is a label of its own.
    labelled, size, classes = data.labelled(), len(attribute.labels), data.header.outputs
    cells = np.fmin(labelled.column(column), size).astype(np.intp) * classes + labelled.y
    occurring, codes = np.unique(np.fmin(values, size).astype(np.intp), return_inverse=True)
    counts = np.bincount(cells, minlength=(size + 1) * classes).reshape(-1, classes)[occurring]
    shares = counts / counts.sum(axis=1, keepdims=True)

    def term(batch: slice) -> Floats:
        gaps = np.abs(shares[codes[batch], None] - shares)
        return row_totals(gaps.reshape(-1, classes)).reshape(len(gaps), -1).take(codes, axis=1)

    return term
