"""Locally weighted learning."""

import itertools
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Annotated, Literal

import numpy as np

from wekalike.plugin import (
    Base,
    Classifier,
    Dataset,
    Floats,
    Handles,
    Header,
    Ints,
    Model,
    Option,
    OptionError,
    UpdateableClassifier,
    default_scheme,
    parallel_map,
)
from wekalike.plugin.data import stacked
from wekalike.plugin.ensembles import Wrapper, ignores_weights
from wekalike.plugin.java import exp, total
from wekalike.plugin.kinds import NeighbourIndex, NeighbourSearch
from wekalike_plugins.classifiers.lazy._heap import heap_order
from wekalike_plugins.classifiers.lazy._stored_rows import check_stored_rows, query_batches
from wekalike_plugins.classifiers.rules.zero_r import constant_model, fallback_model
from wekalike_plugins.common.neighbours.index import LpIndex
from wekalike_plugins.core.neighboursearch.linear_nn_search import LinearNNSearch

_PAIRS_PER_TASK = 2**15
_ABOVE_ONE = 1.0001  # leaves the farthest neighbour some weight
_KERNELS: tuple[tuple[str, Callable[[Floats], Floats]], ...] = (
    ("linear", lambda ratios: _ABOVE_ONE - ratios),
    ("epanechnikov", lambda ratios: 0.75 * (_ABOVE_ONE - ratios * ratios)),
    ("tricube", lambda ratios: (_ABOVE_ONE - ratios**3) ** 3),
    ("inverse-distance", lambda ratios: 1 / (1 + ratios)),
    ("gaussian", lambda ratios: exp(-ratios * ratios)),
    ("constant", np.ones_like),
)


class LocalModel(Model):
    rows: Dataset
    base: Classifier
    search: NeighbourSearch
    neighbours: int  # -1 for all
    kernel: int

    def distribution(self, data: Dataset) -> Floats:
        if not len(self.rows) or not data.header.features:
            return constant_model(self.rows).distribution(data)
        index = self._index

        def of_batch(batch: slice) -> Floats:
            queries = data.take(batch)
            return np.concatenate(
                [
                    self._local_model(*found).distribution(queries.take(slice(query, query + 1)))
                    for query, found in enumerate(self._neighbourhoods(index, queries))
                ]
            )

        return np.concatenate(
            parallel_map(of_batch, query_batches(data, self.rows, _PAIRS_PER_TASK))
        )

    def describe(self, header: Header) -> str:
        if not header.features:
            return fallback_model(LWL(), self.rows).describe(header)
        return (
            f"Locally weighted learning\n{'=' * 27}\nUsing classifier: {self.base.full_name()}\n"
            f"Using {_KERNELS[self.kernel][0]} weighting kernels\n"
            f"Using {self.neighbours if self.neighbours > 0 else 'all'} neighbours"
        )

    def validate(self, header: Header) -> None:
        check_stored_rows(self.rows, header)
        if self.kernel not in range(len(_KERNELS)):
            raise ValueError("there is no such kernel")

    @cached_property
    def _index(self) -> NeighbourIndex:
        return self.search.index(self.rows)

    def _neighbourhoods(
        self, index: NeighbourIndex, queries: Dataset
    ) -> Iterator[tuple[Ints, Floats]]:
        """Each query's neighbours and their distances. Their order depends on all other rows."""
        size = len(self.rows)
        count = self.neighbours if self.neighbours > 0 else size
        search = index.nearest_sums if isinstance(index, LpIndex) else index.nearest
        starts, rows, keys = search(queries, size)
        for start, end in itertools.pairwise(starts.tolist()):
            by_row = np.full(size, np.nan)
            by_row[rows[start:end]] = keys[start:end]
            listed = np.flatnonzero(~np.isnan(by_row))
            found = listed[heap_order(by_row[listed], count)]
            yield (
                found,
                index.rooted(by_row[found]) if isinstance(index, LpIndex) else by_row[found],
            )

    def _local_model(self, rows: Ints, distances: Floats) -> Model:
        if not len(rows):
            return constant_model(self.rows)
        reach, weights = distances[-1], self.rows.weights[rows]
        ratios = distances / reach if 0 < reach < np.inf else np.ones(len(rows))
        local = weights * _KERNELS[self.kernel][1](ratios)
        if weight := total(local):
            local = local * total(weights) / weight
        return self.base.train(self.base.admit(self.rows.take(rows, local)))


class LWL(Wrapper, UpdateableClassifier):
    """Trains its base anew for each row to predict, with more weight on the nearer training rows.

    NaiveBayes suits labels and LinearRegression numbers. A prediction costs one training, so
    limit the neighbours with -K on large data.

    Learnt figures
    --------------
    `fitted.model.rows` are the rows that it keeps.

    References
    ----------
    Atkeson, Moore and Schaal (1997), Locally Weighted Learning. Frank, Hall and Pfahringer (2003),
    Locally Weighted Naive Bayes.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.classifiers import LWL
    >>> weather = wekalike.load_dataset("weather.numeric")
    >>> LWL().fit(weather).distribution(weather.take([0])).round(3).tolist()
    [[0.295, 0.705]]
    """

    kernel: Annotated[
        Literal[0, 1, 2, 3, 4, 5],
        Option(
            "-U",
            "How weight falls with distance: 0 linear, 1 Epanechnikov, 2 tricube, 3 inverse, "
            "4 Gaussian, 5 not at all.",
        ),
    ] = 0
    neighbours: Annotated[int, Option("-K", "How many neighbours; 0 or less takes all rows.")] = -1
    search: Annotated[NeighbourSearch, Option("-A", "How neighbours are found.")] = LinearNNSearch()
    base: Base = default_scheme("weka.classifiers.trees.DecisionStump")

    def __post_init__(self) -> None:
        if self.neighbours <= 0:
            object.__setattr__(self, "neighbours", -1)
        if ignores_weights(self.base):
            name = self.base.display_name()
            raise OptionError(f"LWL needs a base that uses row weights; {name} does not.")

    def capabilities(self) -> Handles:
        refused = Handles.ANY_ATTRIBUTES & ~Handles.TABULAR | Handles.UNLABELLED_ROWS
        return super().capabilities() & ~refused

    def train(self, data: Dataset) -> LocalModel:
        self.search.check_header(data.header)
        return LocalModel(
            rows=data,
            base=self.base,
            search=self.search,
            neighbours=self.neighbours,
            kernel=self.kernel,
        )

    def update(self, model: LocalModel, data: Dataset) -> LocalModel:
        return self.train(stacked(model.rows, data) if len(model.rows) else data)
