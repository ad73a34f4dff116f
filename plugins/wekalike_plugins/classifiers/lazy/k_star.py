"""Instance-based learning with an entropic distance."""

from functools import cached_property
from typing import Annotated, NamedTuple

import numpy as np

from wekalike.plugin import (
    Attribute,
    Bools,
    Dataset,
    Floats,
    Handles,
    Header,
    Int32s,
    Kind,
    Model,
    Option,
    OptionError,
    UpdateableClassifier,
    parallel_map,
)
from wekalike.plugin.data import stacked
from wekalike.plugin.java import row_totals
from wekalike.plugin.options import text_codec
from wekalike_plugins.classifiers.lazy._stored_rows import check_stored_rows, query_batches
from wekalike_plugins.classifiers.lazy._transformations import (
    class_sums,
    label_parameters,
    number_parameters,
)
from wekalike_plugins.common.empty_classes import empty_classes, without_empty_winners
from wekalike_plugins.common.features import bounded

_MISSING_MODES = ("a", "d", "m", "n")
_PAIRS_PER_TASK = 2**17
# KStar's tolerance on distances and its least s are absolute, and fail outside these.
_LEAST_RANGE, _GREATEST_GAP = 1e-3, 1e4


class _Column(NamedTuple):
    """One feature of the training rows. Numbers are in multiples of `unit`."""

    labels: int  # 0 for numbers
    unit: float
    known: Floats  # in row order
    values: Floats  # distinct and rising
    counts: Floats
    codes: Int32s  # by row: its place in `values`, or one past them

    @classmethod
    def of(cls, attribute: Attribute, cells: Floats) -> "_Column":
        cells = bounded(cells)
        known = cells[~np.isnan(cells)]
        values, counts = np.unique(known, return_counts=True)
        codes = np.searchsorted(values, cells).astype(np.int32)
        unit = 1.0
        if attribute.is_numeric and len(values) > 1:
            span, gap = values[-1] - values[0], np.median(np.diff(values))
            if span < _LEAST_RANGE or gap > _GREATEST_GAP or attribute.kind is Kind.DATE:
                unit = gap
        return cls(
            len(attribute.labels), unit, known / unit, values / unit, counts.astype(float), codes
        )

    def parameters(self, x: Floats, blend: int, missing_mode: str) -> Floats:
        """They depend on the value alone, so each is worked out once."""
        result, is_known = np.ones((len(x), 2)), ~np.isnan(x)
        if not len(self.known):
            return result
        queries, places = np.unique(x[is_known], return_inverse=True)
        settings = blend, ord(missing_mode)
        if self.labels:
            matches = np.bincount(self.values.astype(np.intp), self.counts, self.labels)
            own = matches[queries.astype(np.intp)].astype(np.float64)
            found = label_parameters(own, len(self.known), self.labels, *settings)
        else:
            found = number_parameters(self.values, self.counts, self.known, queries, *settings)
        result[is_known] = found[places]
        return result


class KStarModel(Model):
    rows: Dataset
    blend: int
    missing_mode: str
    options: tuple[str, ...]

    def distribution(self, data: Dataset) -> Floats:
        if data.header.classes:
            return without_empty_winners(self._probabilities, data, empty_classes(self.rows))
        totals, weights = np.hsplit(self._sums(data), 2)
        return np.asarray(totals / np.where(weights > 0, weights, np.inf))

    def describe(self, header: Header) -> str:
        options = "".join(f"{word} " for word in self.options)
        return f"K* classifier over {len(self.rows)} training rows\n\nKStar options : {options}"

    def validate(self, header: Header) -> None:
        check_stored_rows(self.rows, header)
        if self.missing_mode not in _MISSING_MODES or not 0 <= self.blend <= 100:
            raise ValueError("the blend or the treatment of missing values is unknown")

    @cached_property
    def _columns(self) -> list[_Column]:
        return list(map(_Column.of, self.rows.header.features, self.rows.x.T))

    def _probabilities(self, data: Dataset, allowed: Bools) -> Floats:
        sums = self._sums(data)
        sums[~(row_totals(sums) > 0)] = allowed
        return sums / row_totals(sums)[:, None]

    def _sums(self, data: Dataset) -> Floats:
        columns, classes = self._columns, len(data.header.classes)
        # A label says nothing if no training row has any.
        units = [np.nan if each.labels and not len(each.known) else each.unit for each in columns]
        x = np.ascontiguousarray(bounded(data.x) / units)
        parameters = np.empty((*x.shape, 2))

        def find_parameters(place: int) -> None:
            own = columns[place].parameters(x[:, place], self.blend, self.missing_mode)
            parameters[:, place] = own

        parallel_map(find_parameters, range(len(columns)))
        stored = (
            np.array([each.codes for each in columns], np.int32).reshape(
                len(columns), len(self.rows)
            ),
            np.cumsum([0, *(len(each.values) for each in columns)]),
            np.concatenate([*(each.values for each in columns), [0.0]]),
            np.array([each.labels for each in columns], np.float64),
            self.rows.targets,
        )
        return np.concatenate(
            parallel_map(
                lambda batch: class_sums(*stored, classes, x[batch], parameters[batch]),
                query_batches(data, self.rows, _PAIRS_PER_TASK),
            )
        )


def _missing_mode(word: str) -> str:
    if word[:1] not in _MISSING_MODES:
        raise OptionError(f"{word!r} is not one of {', '.join(_MISSING_MODES)}")
    return word[0]


class KStar(UpdateableClassifier):
    """Lets every training row vote, by the chance that random changes turn the new row into it.

    For each value, the changes are made just so large that the blend's share of the rows matter.

    Learnt figures
    --------------
    `fitted.model.rows` are the rows that it keeps.

    References
    ----------
    Cleary and Trigg (1995), K*: An Instance-based Learner Using an Entropic Distance Measure.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.classifiers import KStar
    >>> weather = wekalike.load_dataset("weather.numeric")
    >>> KStar().fit(weather).distribution(weather.take([0])).round(3).tolist()
    [[0.036, 0.964]]
    """

    handles = Handles.TABULAR | Handles.ANY_CLASS

    blend: Annotated[
        int,
        Option("-B", "Percent of the rows that matter: 0 is the nearest alone.", min=0, max=100),
    ] = 20
    entropic_blend: Annotated[bool, Option("-E", "Not built: choose the blend by entropy.")] = False
    missing_mode: Annotated[
        str,
        Option(
            "-M",
            "How near a training row that misses a value is: a for the average, d for out of "
            "reach, m for as far as any, n to pass over the attribute.",
            codec=text_codec("a|d|m|n", _missing_mode),
        ),
    ] = "a"

    def __post_init__(self) -> None:
        if self.entropic_blend:
            raise OptionError("KStar -E (blending by entropy) is not built. Set the blend with -B.")

    def train(self, data: Dataset) -> KStarModel:
        return KStarModel(
            rows=data,
            blend=self.blend,
            missing_mode=self.missing_mode,
            options=tuple(self.options()),
        )

    def update(self, model: KStarModel, data: Dataset) -> KStarModel:
        return self.train(stacked(model.rows, data) if len(model.rows) else data)
