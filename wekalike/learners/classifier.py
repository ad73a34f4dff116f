"""Classifiers, and what fitting one gives."""

from collections.abc import Sequence
from typing import Annotated, Any, ClassVar, Self

import numpy as np

from wekalike.arrays import Array, Floats
from wekalike.data import Dataset, Header
from wekalike.data.conform import Inputs, is_under
from wekalike.data.dataset import require_dataset
from wekalike.errors import OptionError, WekalikeError
from wekalike.learners.capabilities import (
    Handles,
)
from wekalike.learners.densities import Densities
from wekalike.learners.learner import FittedScheme, Learner
from wekalike.learners.model import Model, predictions_from, within_bounds
from wekalike.learners.training_record import TrainingRecord
from wekalike.options.option import Debug, Option, SkipChecks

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

    debug: Debug = False
    skip_checks: SkipChecks = False
    decimal_places: DecimalPlaces = 2
    batch_size: BatchSize = "100"

    def train(self, data: Dataset) -> Model:
        """Learn from data that has passed the checks. Callers use `fit`."""
        raise NotImplementedError(f"{type(self).__name__} must define train(data).")

    def fit(self, data: Dataset) -> "Fitted":
        """Check the data and learn from it. Without a chosen class, the last attribute is it."""
        data = self.admit(data)
        return Fitted.of(self, data, self.train(data))

    @property
    def trains_together(self) -> bool:
        """Whether folds and ensembles should hand over all their training sets at once."""
        return False

    @classmethod
    def train_many(cls, jobs: Sequence[tuple[Self, Dataset]]) -> Sequence[Model]:
        """Return what `train` would for each job. It is called if `trains_together` is true."""
        return [scheme.train(data) for scheme, data in jobs]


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

    def distribution(self, data: Dataset) -> Floats:
        """Class probabilities, a column per label; for a numeric class, one column of numbers."""
        return within_bounds(self.raw_distribution(data), self.header)

    def raw_distribution(self, data: Dataset) -> Floats:
        """As `distribution`, but with any rounding past 0 or 1, which orders rows in WEKA's ROC."""
        shape = (len(data), self.header.outputs)
        if len(data) == 0:
            return np.empty(shape)
        result = np.asarray(self.model.distribution(self._blanked(data)), dtype=np.float64)
        if result.shape != shape:
            raise WekalikeError(
                f"{type(self.model).__name__}.distribution returned shape {result.shape}, "
                f"and should return {shape}."
            )
        return result

    def predict(self, data: Dataset) -> Floats:
        """The predicted class cell of each row: a label's index or a number, NaN if none."""
        return self.model.predict(self._blanked(data)) if len(data) else np.empty(0)

    def decide(self, distribution: Floats) -> Floats:
        """The class cells that this model makes of its own output, by its threshold if any."""
        return predictions_from(
            distribution, self.header, self.model.decision_threshold(self.header)
        )

    def densities(self, data: Dataset) -> Densities | None:
        """For a numeric class, each row's density and intervals, if the model has them."""
        return None if self.header.classes else self.model.class_densities(self._blanked(data))

    @property
    def positive_label(self) -> int | None:
        """The index of the label that has a threshold, or else of the rarer of two in training."""
        if threshold := self.model.decision_threshold(self.header):
            return threshold.label
        return None if self.training is None else self.training.rarer_label

    def predict_labels(self, data: Dataset) -> Array:
        """The predicted label of each row, None if unclassified; numbers for a numeric class."""
        from wekalike.data.labels import class_values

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
    def inputs(self) -> Inputs:
        """What the model asks of new rows."""
        return self.model.inputs(self.header)

    def _blanked(self, data: Dataset) -> Dataset:
        if not is_under(require_dataset(data), self.header):
            data = self.inputs.without_class().conform(data)
        return data.blanked()
