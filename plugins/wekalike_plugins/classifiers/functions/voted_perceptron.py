"""Freund and Schapire's voted perceptron."""

from typing import Annotated

import numpy as np

from wekalike.plugin import (
    Classifier,
    DataError,
    Dataset,
    Filter,
    Floats,
    Handles,
    Header,
    Ints,
    Kernel,
    Model,
    Option,
    Random,
    SparseCells,
    parallel_map,
)
from wekalike.plugin.java import exp, row_totals
from wekalike_plugins.classifiers.functions._two_classes import among_seen, require_two_classes
from wekalike_plugins.classifiers.functions._voting import leads
from wekalike_plugins.classifiers.functions.support_vector.poly_kernel import PolyKernel
from wekalike_plugins.common.batches import batch_slices
from wekalike_plugins.common.empty_classes import empty_classes
from wekalike_plugins.common.features import is_far_from_zero, refuse_huge_values, sparse_features
from wekalike_plugins.common.kernels.values import kernel_values
from wekalike_plugins.common.preparation import Preparation
from wekalike_plugins.common.statistics import column_ranges
from wekalike_plugins.filters.unsupervised.attribute.nominal_to_binary import NominalToBinary
from wekalike_plugins.filters.unsupervised.attribute.normalize import Normalize
from wekalike_plugins.filters.unsupervised.attribute.replace_missing_values import (
    ReplaceMissingValues,
)

_ROWS_PER_BLOCK = 128
_LEAST_RANGE = 1e-3  # Below it, the 1 that the kernel adds drowns the attributes.


class Perceptrons(Model):
    """Perceptron m consists of the first m mistakes."""

    preparation: Preparation
    kernel: Kernel
    mistakes: SparseCells
    signs: Floats  # by mistake: its class, as -1 or 1
    votes: Ints  # by perceptron: the rows that it lasted
    unseen: tuple[int, ...]  # the classes without rows

    def distribution(self, data: Dataset) -> Floats:
        cells = sparse_features(self.preparation.transform(data))
        values = kernel_values(self.kernel, self.mistakes)

        def lead(batch: slice) -> Floats:
            return leads(values(cells, np.arange(batch.start, batch.stop)), self.signs, self.votes)

        batches = batch_slices(len(data), len(self.signs))
        second = 1 / (1 + exp(-np.concatenate(parallel_map(lead, batches))))
        return among_seen(np.column_stack([1 - second, second]), self.unseen)

    def describe(self, header: Header) -> str:
        return f"VotedPerceptron: Number of perceptrons={len(self.signs)}"

    def validate(self, header: Header) -> None:
        count, width = self.signs.size, len(self.preparation.output(header).features)
        shapes = self.mistakes.shape, self.signs.shape, self.votes.shape
        if shapes != ((count, width), (count,), (count + 1,)):
            raise ValueError("the perceptrons do not fit the attributes")


class VotedPerceptron(Classifier):
    """A perceptron for two classes, in which every state that it went through has a vote.

    Each mistake makes a new perceptron, whose vote counts for as many rows as it lasted. Missing
    values are filled in, and labels turned into indicators. The attributes are scaled only if
    all are tiny, or if one lies far from 0 for its range, as dates do.

    Learnt figures
    --------------
    `fitted.model.votes` has the vote of each perceptron, from the one that knows no mistake.

    References
    ----------
    Freund and Schapire (1999), Large Margin Classification Using the Perceptron Algorithm.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.classifiers import VotedPerceptron
    >>> print(VotedPerceptron().fit(wekalike.load_dataset("weather.numeric")))
    VotedPerceptron: Number of perceptrons=5
    """

    handles = Handles.TABULAR | Handles.NOMINAL_CLASS
    min_rows = 0

    passes: Annotated[int, Option("-I", "Passes over the rows.", min=0)] = 1
    exponent: Annotated[float, Option("-E", "The power of the kernel.", above=0)] = 1.0
    shuffle_seed: Annotated[int, Option("-S", "Seed of the rows' order.")] = 1
    most_mistakes: Annotated[int, Option("-M", "Stop after so many mistakes.", min=1)] = 10000

    def check_header(self, header: Header) -> None:
        super().check_header(header)
        require_two_classes("VotedPerceptron", header)

    def train(self, data: Dataset) -> Perceptrons:
        refuse_huge_values("VotedPerceptron", data)
        filters: list[Filter] = [ReplaceMissingValues(), NominalToBinary()]
        if len(data) and _is_badly_scaled(data):
            filters.append(Normalize())
        preparation, data = Preparation.fit(filters, data)
        data = data.take(Random(self.shuffle_seed).permutation(len(data)))
        cells, signs = sparse_features(data), 2 * data.targets - 1
        kernel = PolyKernel(exponent=self.exponent, lower_order=True)
        steps = self._mistaken_steps(kernel, cells, signs)
        end = steps[-1] + 1 if len(steps) == self.most_mistakes else self.passes * len(data)
        rows = steps % max(len(data), 1)
        return Perceptrons(
            preparation=preparation,
            kernel=kernel,
            mistakes=cells.take(rows),
            signs=signs[rows],
            votes=np.diff(steps, prepend=0, append=end),
            unseen=empty_classes(data),
        )

    def _mistaken_steps(self, kernel: Kernel, cells: SparseCells, signs: Floats) -> Ints:
        """A block of rows is scored at once, and each mistake in it is then added to the rest."""
        count, steps = len(signs), np.empty(0, dtype=np.intp)
        scores = np.zeros(count)
        added = np.zeros(count, dtype=np.intp)  # by a block's first row: the mistakes in `scores`
        for first in range(0, self.passes * count, count or 1):
            for block in batch_slices(count, 1, _ROWS_PER_BLOCK):
                rows = np.arange(block.start, block.stop)
                news = steps[added[block.start] :] % count
                if len(news):
                    terms = kernel_values(kernel, cells.take(news))(cells, rows)
                    terms *= signs[news]
                    terms[:, 0] += scores[block]
                    scores[block] = row_totals(terms)
                gram = kernel_values(kernel, cells.take(rows))(cells, rows)
                if not (np.isfinite(scores[block]).all() and np.isfinite(gram).all()):
                    raise DataError(
                        "VotedPerceptron's kernel has no finite value for these rows. "
                        "Make -E a smaller whole number."
                    )
                found = _mistakes(scores[block], signs[block], gram)
                steps = np.append(steps, first + block.start + found)
                added[block.start] = len(steps)
                if len(steps) >= self.most_mistakes:
                    return steps[: self.most_mistakes]
        return steps


def _is_badly_scaled(data: Dataset) -> bool:
    lows, highs = (ends[list(data.header.feature_indices)] for ends in column_ranges(data))
    varied = lows < highs
    lows, ranges = lows[varied], (highs - lows)[varied]
    return bool(is_far_from_zero(lows, ranges).any() or 0 < ranges.max(initial=0) < _LEAST_RANGE)


def _mistakes(scores: Floats, signs: Floats, gram: Floats) -> Ints:
    """The rows that are wrong when their turn comes. Each is added to all the scores."""
    found, terms = [], gram * signs[:, None]
    for row, is_first_label in enumerate((signs < 0).tolist()):
        if (scores.item(row) < 0) != is_first_label:
            found.append(row)
            scores += terms[row]
    return np.array(found, dtype=np.intp)
