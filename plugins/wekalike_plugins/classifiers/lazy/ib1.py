"""The one nearest neighbour."""

from functools import cached_property

import numpy as np

from wekalike.plugin import (
    Dataset,
    Floats,
    Handles,
    Header,
    Ints,
    Model,
    UpdateableClassifier,
    parallel_map,
)
from wekalike.plugin.data import stacked
from wekalike.plugin.kinds import NeighbourIndex
from wekalike_plugins.classifiers.lazy._stored_rows import check_stored_rows, query_batches
from wekalike_plugins.core.neighboursearch.linear_nn_search import LinearNNSearch


class NearestRowModel(Model):
    rows: Dataset

    def distribution(self, data: Dataset) -> Floats:
        index = self._index

        def first_nearest(queries: slice) -> Ints:
            found = index.nearest(data.take(queries), 1)
            return np.minimum.reduceat(found.rows, found.starts[:-1])

        rows = np.concatenate(parallel_map(first_nearest, query_batches(data, self.rows)))
        return np.asarray(self.rows.y[rows, None] == np.arange(data.header.outputs), np.float64)

    def describe(self, header: Header) -> str:
        return "IB1 classifier"

    def validate(self, header: Header) -> None:
        check_stored_rows(self.rows, header)
        if not len(self.rows):
            raise ValueError("there are no stored rows")

    @cached_property
    def _index(self) -> NeighbourIndex:
        return LinearNNSearch().index(self.rows)


class IB1(UpdateableClassifier):
    """Predicts the class of the nearest training row, and of the first one if several tie.

    The distance is IBk's default. IBk itself lets all tied rows vote.

    Learnt figures
    --------------
    `fitted.model.rows` are the rows that it keeps.

    References
    ----------
    Aha, Kibler and Albert (1991), Instance-Based Learning Algorithms.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.classifiers import IB1
    >>> iris = wekalike.load_dataset("iris")
    >>> IB1().fit(iris).predict_labels(iris.take([0])).tolist()
    ['Iris-setosa']
    """

    handles = Handles.TABULAR | Handles.NOMINAL_CLASS
    min_rows = 1

    def train(self, data: Dataset) -> NearestRowModel:
        return NearestRowModel(rows=data)

    def update(self, model: NearestRowModel, data: Dataset) -> NearestRowModel:
        return self.train(stacked(model.rows, data))
