"""Classifiers, and what fitting one gives."""

import weakref
from collections.abc import Hashable, Iterator, Sequence
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Self

import numpy as np

from wekalike.arrays import Array, Floats
from wekalike.data import Dataset, Header
from wekalike.data.conform import Inputs, is_under
from wekalike.data.labels import class_values
from wekalike.errors import OptionError, WekalikeError
from wekalike.learners.capabilities import (
    Handles,
)
from wekalike.learners.densities import Densities
from wekalike.learners.learner import FittedScheme, Learner
from wekalike.learners.model import Model, Threshold, predictions_from, within_bounds
from wekalike.learners.training_record import TrainingRecord
from wekalike.options.option import Debug, Option, SkipChecks
from wekalike.scheme.base import Scheme

if TYPE_CHECKING:
    from wekalike.interop.rows import RowReader, Rows
    from wekalike.learners.training_data import TrainingData
    from wekalike.roles.options import Roles

_ENCODED = "weka.classifiers.meta.EncodedClassifier"
_ROW_READERS: "weakref.WeakKeyDictionary[Fitted, RowReader]" = weakref.WeakKeyDictionary()

DecimalPlaces = Annotated[
    int,
    Option(
        "-num-decimal-places",
        "Decimals of the numbers in the model's text.",
        min=0,
        max=1000,
        hide_default=True,
    ),
]
BatchSize = Annotated[
    str, Option("-batch-size", "Accepted for WEKA's scripts; it has no effect.", hide_default=True)
]


class Classifier(Learner):
    """A learner for a nominal or numeric class. Subclasses set `handles` and write `train`."""

    handles: ClassVar[Handles] = Handles.TABULAR | Handles.NOMINAL_CLASS
    needs_counts: ClassVar[bool] = False
    """Whether features are counts, so that a negative value is refused."""
    rounds_option: ClassVar[str | None] = None
    """The keyword that counts rounds or epochs, if `-continue-iterating` may add to it."""
    takes_roles: ClassVar[bool] = False
    """Whether `train` gets columns with roles as they are. For other schemes they are encoded."""
    infers_roles: ClassVar[bool] = False
    """Whether roles are inferred unasked, for it and for any scheme that holds it."""

    debug: Debug = False
    skip_checks: SkipChecks = False
    decimal_places: DecimalPlaces = 2
    batch_size: BatchSize = "100"

    def train(self, data: Dataset) -> Model:
        """Learn from data that has passed the checks. Callers use `fit`."""
        raise NotImplementedError(f"{type(self).__name__} must define train(data).")

    def fit(
        self, data: "TrainingData", target: Hashable | None = None, roles: "Roles | None" = None
    ) -> "Fitted":
        """Check a data set or a frame, and learn from it.

        The class is the column `target`, else the data set's own, else the last column.
        """
        is_ready = target is None and roles is None and not self.wants_inferred_roles
        if not (is_ready and isinstance(data, Dataset)):
            from wekalike.learners.training_data import training_data

            data = training_data(data, target, roles, schemes=[self])
        return self.for_header(data.header).fit_as_given(data)

    def fit_as_given(self, data: Dataset) -> "Fitted":
        """The rest of `fit`, once the data and its roles are settled."""
        data = self.admit(data)
        return Fitted.of(self, data, self.train(data))

    def for_header(self, header: Header) -> "Classifier":
        """The scheme that `fit` trains: this one, or EncodedClassifier over it if roles ask."""
        if not header.needs_encoding or self.takes_roles:
            return self
        if self.reads_text and all(
            each.role == "text" for each in header.features if each.needs_encoding
        ):
            return self
        from wekalike.discovery.registry import find

        return find(_ENCODED, Classifier)(base=self)  # type: ignore[call-arg]

    @property
    def wants_inferred_roles(self) -> bool:
        return any(isinstance(each, Classifier) and each.infers_roles for each in _nested(self))

    @property
    def reads_text(self) -> bool:
        """Whether it or a part has a tokenizer, and so makes its own features of text."""
        return any("tokenizer" in each.options_by_keyword() for each in _nested(self))

    @property
    def trains_together(self) -> bool:
        """Whether folds and ensembles should hand over all their training sets at once."""
        return False

    @classmethod
    def train_many(cls, jobs: Sequence[tuple[Self, Dataset]]) -> Sequence[Model]:
        """Return what `train` would for each job. It is called if `trains_together` is true."""
        return [scheme.train(data) for scheme, data in jobs]


def _nested(scheme: Scheme) -> Iterator[Scheme]:
    yield scheme
    for part in scheme.parts():
        yield from _nested(part)


class UpdateableClassifier(Classifier):
    """A classifier that can go on learning, as `-l` with `-t` asks."""

    min_rows = 0

    def update(self, model: Any, data: Dataset) -> Model:
        """A new model that has also seen these rows, one by one and in order."""
        raise NotImplementedError(f"{type(self).__name__} must define update(model, data).")


Base = Annotated[
    Classifier, Option("-W", "The base scheme; its own options follow --.", takes_tail=True)
]


class Fitted(FittedScheme):
    """A trained classifier: its options, the header that it learnt from, and its model."""

    scheme: Classifier
    header: Header
    model: Model
    training: TrainingRecord | None = None

    @classmethod
    def of(cls, scheme: Classifier, data: Dataset, model: Model) -> Self:
        """For a model that the scheme has just learnt from these rows."""
        return cls(scheme=scheme, header=data.header, model=model, training=TrainingRecord.of(data))

    def __str__(self) -> str:
        return self.describe()

    def _repr_html_(self) -> str:
        from wekalike.markup.notebook import model_html

        return model_html(str(self.scheme), self.describe(), self.model.graph(self.header))

    def distribution(self, data: "Rows") -> Floats:
        """Class probabilities, a column per label; for a numeric class, one column of numbers.

        Like `predict`, it takes a data set, a frame, a dict, a list of dicts or an array.
        """
        return within_bounds(self.raw_distribution(data), self.header)

    def raw_distribution(self, data: "Rows") -> Floats:
        """As `distribution`, but with any rounding past 0 or 1, which orders rows in WEKA's ROC."""
        data = self._blanked(data)
        shape = (len(data), self.header.outputs)
        if len(data) == 0:
            return np.empty(shape)
        result = np.asarray(self.model.distribution(data), dtype=np.float64)
        if result.shape != shape:
            raise WekalikeError(
                f"{type(self.model).__name__}.distribution returned shape {result.shape}, "
                f"and should return {shape}."
            )
        return result

    def predict(self, data: "Rows") -> Floats:
        """The predicted class cell of each row: a label's index or a number, NaN if none."""
        data = self._blanked(data)
        return self.model.predict(data) if len(data) else np.empty(0)

    def decide(self, distribution: Floats) -> Floats:
        """The class cells that this model makes of its own output, by its threshold if any."""
        return predictions_from(distribution, self.header, self.threshold)

    # These methods are taken from the model's class, so that a plugin may give a field their name.
    @property
    def threshold(self) -> Threshold | None:
        """How probabilities become a label, if that is not to be the likeliest."""
        return type(self.model).decision_threshold(self.model, self.header)

    @property
    def inputs(self) -> Inputs:
        """What the model asks of new rows."""
        return type(self.model).inputs(self.model, self.header)

    def tuned_values(self) -> dict[str, float]:
        """Those `measures` that were chosen by tuning."""
        return type(self.model).tuned_values(self.model, self.header)

    def densities(self, data: Dataset) -> Densities | None:
        """For a numeric class, each row's density and intervals, if the model has them."""
        if self.header.classes:
            return None
        return type(self.model).class_densities(self.model, self._blanked(data))

    @property
    def positive_label(self) -> int | None:
        """The index of the label that has a threshold, or else of the rarer of two in training."""
        if threshold := self.threshold:
            return threshold.label
        return None if self.training is None else self.training.rarer_label

    def predict_labels(self, data: "Rows") -> Array:
        """The predicted label of each row, None if unclassified; numbers for a numeric class."""
        return class_values(self.header.class_attribute, self.predict(data))

    def describe(self) -> str:
        return self.model.describe(self.header)

    def measures(self) -> dict[str, float]:
        """The learnt figures that the scheme's docstring names, such as `TreeSize`."""
        return self.model.measures(self.header)

    def graph(self) -> str:
        graph = self.model.graph(self.header)
        if graph is None:
            raise OptionError(f"{self.scheme.display_name()} has no graph to print.")
        return graph

    def update(self, data: Dataset) -> "Fitted":
        """Learn from further rows, if the scheme can."""
        if not isinstance(self.scheme, UpdateableClassifier):
            raise OptionError(f"{self.scheme.display_name()} cannot learn from further rows.")
        model = self.scheme.update(self.model, self.scheme.admit(self.conform(data)))
        return Fitted(scheme=self.scheme, header=self.header, model=model)

    @property
    def trained_scheme(self) -> Classifier:
        return self.scheme.as_trained(self.model)

    @property
    def row_reader(self) -> "RowReader":
        """It is kept outside the record, so that a model stays frozen and can be pickled."""
        if (reader := _ROW_READERS.get(self)) is None:
            from wekalike.interop.rows import RowReader

            reader = _ROW_READERS[self] = RowReader(self.inputs)
        return reader

    def _blanked(self, data: "Rows") -> Dataset:
        if not isinstance(data, Dataset):
            return self.row_reader.read(data)
        if len(data) and not is_under(data, self.header):
            data = self.inputs.without_class().conform(data)
        return data.blanked() if len(data) else data
