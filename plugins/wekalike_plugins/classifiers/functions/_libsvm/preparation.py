"""The filters, the class order and the class weights that both schemes use."""

import importlib
from collections.abc import Sequence
from typing import Annotated, Any, ClassVar, NamedTuple

import numpy as np

from wekalike.plugin import (
    Classifier,
    Dataset,
    Filter,
    FittedFilter,
    Floats,
    Header,
    Ints,
    Model,
    Option,
    OptionError,
    SparseCells,
)
from wekalike.plugin.java import java_text, parse_double
from wekalike.plugin.options import text_codec
from wekalike_plugins.common.features import refuse_huge_values
from wekalike_plugins.filters.multi_filter import MultiFilter
from wekalike_plugins.filters.unsupervised.attribute.normalize import Normalize

SCALING = Normalize(include_class=True)


def _tidy_weights(text: str) -> str:
    weights = list(map(parse_double, text.split()))
    if not all(weight is not None and 0 < weight < np.inf for weight in weights):
        raise OptionError(f'{text!r} is not a list of numbers above 0, such as "3 1"')
    return " ".join(java_text(weight) for weight in weights if weight)


Scale = Annotated[bool, Option("-Z", "Scale the attributes, and a numeric class, to 0 to 1.")]
ClassWeights = Annotated[
    str,
    Option(
        "-W",
        'Factors on the cost, in the order of the labels: "3 1".',
        codec=text_codec("WEIGHTS", _tidy_weights),
    ),
]
Cost = Annotated[float, Option("-C", "The cost of a training error.", above=0)]
Tolerance = Annotated[float, Option("-E", "The solver's stopping tolerance.", above=0)]


class PreparedModel(Model):
    """The filters that rows pass through, and the way from the solver's outputs to the class."""

    preparation: FittedFilter
    classes: Ints  # the labels that occur, in the order of their first rows
    slope: float  # these two undo the scaling of a numeric class
    offset: float

    def outputs(self, cells: SparseCells) -> Floats:
        """A column for each of `classes`, or one of numbers."""
        raise NotImplementedError

    def distribution(self, data: Dataset) -> Floats:
        outputs = self.outputs(_features(self.preparation.transform(data)))
        if not data.header.classes:
            return outputs * self.slope + self.offset
        result = np.zeros((len(data), data.header.outputs))
        result[:, self.classes] = outputs
        return result

    def validate(self, header: Header) -> None:
        if self.preparation.header.difference_from(header):
            raise ValueError("the filters do not fit the header")
        if not set(self.classes.tolist()) <= set(range(len(header.classes))):
            raise ValueError("the classes do not fit the header")
        self.distribution(Dataset(header, np.zeros((1, len(header.attributes)))))


class Problem(NamedTuple):
    """The training rows as a solver gets them. The class keeps its place, as a column of zeros."""

    cells: SparseCells
    targets: Any  # places in `classes`, or numbers
    class_weights: Floats
    fields: dict[str, Any]  # those of `PreparedModel`


class PreparingClassifier(Classifier):
    waived_checks: ClassVar = {"units": "it works in the data's own units, unless -Z is given"}

    class_weights: ClassWeights = ""

    def report_opening(self) -> str:
        """WEKA's packages print this line ahead of their report."""
        return (
            "" if self.class_weights else "Zero Weights processed. Default weights will be used\n"
        )

    def problem(self, data: Dataset, filters: Sequence[Filter]) -> Problem:
        refuse_huge_values(type(self).__name__, data)
        preparation, prepared = MultiFilter(filters=tuple(filters)).fit(data)
        slope, offset, classes = 1.0, 0.0, np.empty(0, np.intp)
        targets: Any = prepared.targets
        if data.header.classes:
            present, first_rows = np.unique(data.y, return_index=True)
            classes = present[np.argsort(first_rows)].astype(np.intp)
            targets = np.argsort(classes)[np.searchsorted(present, data.y)]
        elif SCALING in filters:
            y, other = data.targets, (data.targets != data.targets[0]).argmax()
            slope = float((y[0] - y[other]) / (targets[0] - targets[other])) if other else 0.0
            offset = float(y[0] - slope * targets[0])
        weights = [*map(float, self.class_weights.split()), *[1.0] * len(data.header.classes)]
        fields = {"preparation": preparation, "classes": classes, "slope": slope, "offset": offset}
        return Problem(_features(prepared), targets, np.array(weights)[classes], fields)


def as_matrix(cells: SparseCells) -> Any:
    """SciPy's compressed rows, with the 32-bit indices that the solvers need."""
    from scipy.sparse import csr_array

    indices = cells.columns.astype(np.int32), cells.starts.astype(np.int32)
    return csr_array((cells.values.copy(), *indices), shape=cells.shape)


def from_scikit_learn(module: str, name: str) -> Any:
    try:
        return getattr(importlib.import_module(f"sklearn.{module}"), name)
    except ImportError:
        raise OptionError("This solver is scikit-learn's: pip install scikit-learn.") from None


def one_hot(places: Ints, count: int) -> Floats:
    return np.asarray(places[:, None] == np.arange(count), dtype=np.float64)


def _features(data: Dataset) -> SparseCells:
    cells = data.sparse_cells()
    return cells.keeping((cells.columns != data.header.class_position) & (cells.values != 0))
