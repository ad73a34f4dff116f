"""Filling in missing values."""

import numpy as np

from wekalike.plugin import Dataset, Filter, Floats, Header, SparseCells
from wekalike.plugin.java import EPSILON, total
from wekalike_plugins.common.fill_values import FillValues
from wekalike_plugins.common.options import IncludeClass, treated
from wekalike_plugins.common.totals import fill_totals


class ReplaceMissingValues(Filter):
    """Fills in missing numbers with the mean, and missing labels with the most frequent one.

    Both come from the first batch, by weight. Strings stay missing.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.filters import ReplaceMissingValues
    >>> fitted, filled = ReplaceMissingValues().fit(wekalike.load_dataset("labor"))
    >>> fitted.model.fills[:3].round(2).tolist()
    [2.16, 3.8, 3.97]
    """

    include_class: IncludeClass = False

    def train(self, data: Dataset) -> FillValues:
        fills = _means_and_modes(data)
        return FillValues(fills=np.where(treated(data.header, self.include_class), fills, np.nan))


def _means_and_modes(data: Dataset) -> Floats:
    header = data.header
    nominal = np.array([attribute.is_nominal for attribute in header.attributes], dtype=bool)
    sizes = np.array([max(len(each.labels), 2) for each in header.attributes], dtype=np.intp)
    slots = np.cumsum(sizes) - sizes
    totals = np.zeros(sizes.sum())
    totals[slots] = weight = total(data.weights)
    # A dense row adds its first labels and takes them away again, which can break a tie.
    exact = data.sparse_rows.all() or (data.weights == np.floor(data.weights)).all()
    cells = data.cells if exact else data.values
    if isinstance(cells, SparseCells):
        values, row_starts, columns = cells.values, cells.starts, cells.columns
    else:
        values, row_starts, columns = cells.ravel(), np.arange(len(data) + 1) * len(slots), None
    flags = data.sparse_rows.view(np.uint8), nominal.view(np.uint8)
    fill_totals(values, row_starts, columns, data.weights, flags[0], slots, flags[1], totals)
    known = totals[slots]
    with np.errstate(all="ignore"):
        fills = np.where(known > EPSILON * min(weight, 1), totals[slots + 1] / known, 0)
    _put_modes(header, fills, totals, slots.tolist())
    return fills


def _put_modes(header: Header, fills: Floats, totals: Floats, slots: list[int]) -> None:
    for column, (attribute, slot) in enumerate(zip(header.attributes, slots, strict=True)):
        if attribute.labels:
            fills[column] = totals[slot : slot + len(attribute.labels)].argmax()
        elif not attribute.is_numeric:
            fills[column] = np.nan
