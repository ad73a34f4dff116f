"""The k nearest neighbours."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import Annotated, Self

import numpy as np

from wekalike.plugin import (
    Bools,
    Dataset,
    Floats,
    Handles,
    Header,
    Model,
    Option,
    OptionError,
    UpdateableClassifier,
    parallel_map,
    require_memory,
)
from wekalike.plugin.data import stacked
from wekalike.plugin.kinds import NeighbourIndex, Neighbours, NeighbourSearch
from wekalike_plugins.classifiers.rules.zero_r import constant_model
from wekalike_plugins.common.batches import batch_slices
from wekalike_plugins.core.neighboursearch.linear_nn_search import LinearNNSearch

_MOST_QUERIES_PER_TASK = 512
_MOST_PAIRS_PER_TASK = 2**24  # All training rows can tie, and then each is a neighbour.
_INVERSE_OFFSET = 0.001  # keeps the vote of an identical row finite
_WEIGHTING_WORDS = {
    "equal": "",
    "inverse": " inverse-distance-weighted",
    "similarity": " similarity-weighted",
}


class NeighbourModel(Model):
    rows: Dataset
    search: NeighbourSearch
    neighbours: int
    weighting: str
    window: int
    is_tuned: bool = False

    def distribution(self, data: Dataset) -> Floats:
        if len(self.rows) == 0:
            return constant_model(self.rows).distribution(data)
        index, vote = self._index, self._vote
        return self._in_batches(
            len(data),
            lambda rows: vote.predictions(index.nearest(data.take(rows), self.neighbours)),
        )

    def describe(self, header: Header) -> str:
        if len(self.rows) == 0:
            return "Warning: no training instances - ZeroR model used."
        text = (
            "IB1 instance-based classifier\n"
            f"using {self.neighbours}{_WEIGHTING_WORDS[self.weighting]} "
            "nearest neighbour(s) for classification\n"
        )
        if self.window:
            text += f"using a maximum of {self.window} (windowed) training instances\n"
        return text

    def measures(self, header: Header) -> dict[str, float]:
        return {"KNN": self.neighbours} if self.is_tuned else {}

    def validate(self, header: Header) -> None:
        if self.rows.header.difference_from(header) or np.isnan(self.rows.targets).any():
            raise ValueError("the stored rows do not fit the header")
        if self.neighbours < 1 or self.weighting not in _WEIGHTING_WORDS:
            raise ValueError("the neighbours have no way to vote")

    def tuned(self, squared_error: bool) -> Self:
        """With the fewest neighbours, up to the present number, that predict left-out rows best."""
        most = min(self.neighbours, len(self.rows) - 1)
        if most <= 1:
            return replace(self, neighbours=1)
        require_memory(24 * most * len(self.rows), f"Trying up to {most:,} neighbours")
        index, vote = self._index, self._vote

        def left_out_errors(rows: slice) -> Floats:
            found = index.nearest(self.rows.take(rows), most, np.arange(rows.start, rows.stop))
            return vote.errors(found, rows, most)

        errors = self._in_batches(len(self.rows), left_out_errors)
        totals = np.cumsum(errors * errors if squared_error else errors, axis=0)[-1]
        return replace(self, neighbours=int(totals.argmin()) + 1)

    @cached_property
    def _index(self) -> NeighbourIndex:
        return self.search.index(self.rows)

    @cached_property
    def _vote(self) -> "_Vote":
        return _Vote(self)

    def _in_batches(self, count: int, work: Callable[[slice], Floats]) -> Floats:
        tasks = batch_slices(
            count, len(self.rows), _MOST_PAIRS_PER_TASK, most=_MOST_QUERIES_PER_TASK
        )
        return np.concatenate(parallel_map(work, tasks))


class _Vote:
    """Turns neighbours into predictions."""

    def __init__(self, model: NeighbourModel) -> None:
        self._weighting = model.weighting
        self._rows = model.rows
        self._header = model.rows.header
        self._targets = model.rows.y
        self._weights = model.rows.weights

    def predictions(self, found: Neighbours) -> Floats:
        return self._combined(found, self._votes(found, self._distances(found)), slice(None))

    def errors(self, found: Neighbours, queries: slice, most: int) -> Floats:
        """For queries that are training rows: the error with 1 neighbour, 2, ... `most`."""
        distances = self._distances(found)
        votes = self._votes(found, distances)
        sizes = np.diff(found.starts)
        actual = self._targets[queries]
        errors = np.empty((len(sizes), most))
        for place in range(most):
            last_voter = np.repeat(found.starts[:-1] + np.minimum(place, sizes - 1), sizes)
            predicted = self._combined(found, votes, ~(distances > distances[last_voter]))
            if self._header.class_attribute.is_nominal:
                errors[:, place] = predicted.argmax(axis=1) != actual
            else:
                errors[:, place] = np.abs(predicted[:, 0] - actual)
        return errors

    def _distances(self, found: Neighbours) -> Floats:
        """Distances as if there were one attribute."""
        return np.sqrt(found.distances * found.distances / max(len(self._header.features), 1))

    def _votes(self, found: Neighbours, distances: Floats) -> Floats:
        weights = self._weights[found.rows]
        if self._weighting == "inverse":
            return 1 / (distances + _INVERSE_OFFSET) * weights
        if self._weighting == "similarity":
            return np.maximum(1 - distances, 0) * weights
        return weights

    def _combined(self, found: Neighbours, votes: Floats, voters: Bools | slice) -> Floats:
        queries, outputs = len(found.starts) - 1, self._header.outputs
        owners = np.repeat(np.arange(queries), np.diff(found.starts))[voters]
        rows, votes = found.rows[voters], votes[voters]
        has_votes = np.bincount(owners, votes, queries) > 0
        if not has_votes.all():
            # Neighbours that are all too far to vote by similarity still are the nearest.
            votes = np.where(has_votes[owners], votes, self._weights[rows])
            has_votes = np.bincount(owners, votes, queries) > 0
        targets = self._targets[rows]
        with np.errstate(invalid="ignore", over="ignore"):
            if self._header.class_attribute.is_nominal:
                sums = np.full(queries * outputs, 1 / len(self._weights))
                totals = np.full(queries, outputs / len(self._weights))
                np.add.at(sums, owners * outputs + targets, votes)
            else:
                sums, totals = np.zeros(queries), np.zeros(queries)
                np.add.at(sums, owners, targets * votes)
            np.add.at(totals, owners, votes)
            predictions: Floats = sums.reshape(queries, outputs) / totals[:, None]
        if not has_votes.all():
            predictions[~has_votes] = constant_model(self._rows).distribution(self._rows.take([0]))
        return predictions


class IBk(UpdateableClassifier):
    """Predicts from the k nearest training rows, and any that tie with the k-th.

    Learnt figures
    --------------
    `fitted.model.neighbours` is the k in use, which `fitted.measures()` has as `KNN` if it was
    tuned. `fitted.model.rows` are the rows that it keeps.

    References
    ----------
    Aha, Kibler and Albert (1991), Instance-Based Learning Algorithms.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.classifiers import IBk
    >>> fitted = IBk(neighbours=9, tune=True).fit(wekalike.load_dataset("iris"))
    >>> fitted.measures()
    {'KNN': 6}
    """

    handles = Handles.TABULAR | Handles.ANY_CLASS | Handles.WEIGHTS

    neighbours: Annotated[int, Option("-K", "How many neighbours vote.", min=1)] = 1
    window: Annotated[
        int, Option("-W", "Keep only this many of the latest rows; 0 keeps all.", min=0)
    ] = 0
    tune: Annotated[
        bool, Option("-X", "Choose the best number of neighbours up to -K by leave-one-out.")
    ] = False
    squared_error: Annotated[
        bool, Option("-E", "With -X and a numeric class, minimise squared, not absolute, errors.")
    ] = False
    inverse_weighting: Annotated[bool, Option("-I", "Weigh votes by 1 / distance.")] = False
    similarity_weighting: Annotated[
        bool, Option("-F", "Weigh votes by 1 - distance, if above 0.")
    ] = False
    search: Annotated[NeighbourSearch, Option("-A", "How neighbours are found.")] = LinearNNSearch()

    def __post_init__(self) -> None:
        if self.inverse_weighting and self.similarity_weighting:
            raise OptionError("IBk can weigh votes by -I or by -F, not both.")

    def train(self, data: Dataset) -> NeighbourModel:
        self.search.check_header(data.header)
        weighting = "similarity" if self.similarity_weighting else "equal"
        model = NeighbourModel(
            rows=data.take(slice(-self.window, None)) if self.window else data,
            search=self.search,
            neighbours=self.neighbours,
            weighting="inverse" if self.inverse_weighting else weighting,
            window=self.window,
            is_tuned=self.tune,
        )
        return model.tuned(self.squared_error) if self.tune and len(data) else model

    def update(self, model: NeighbourModel, data: Dataset) -> NeighbourModel:
        return self.train(stacked(model.rows, data) if len(model.rows) else data)
