"""Linear models by stochastic gradient descent."""

from dataclasses import replace
from functools import partial
from typing import Annotated, Literal

import numpy as np

from wekalike.plugin import (
    CapabilityError,
    DataError,
    Dataset,
    Filter,
    Floats,
    Handles,
    Header,
    Model,
    Option,
    Random,
    Seed,
    SparseCells,
    UpdateableClassifier,
)
from wekalike.plugin.java import exp, nonzero_num, total
from wekalike_plugins.classifiers.functions._descent import descend
from wekalike_plugins.classifiers.functions._two_classes import among_seen, require_two_classes
from wekalike_plugins.common.empty_classes import empty_classes
from wekalike_plugins.common.features import (
    NOISE_SHARE,
    bounded,
    is_far_from_zero,
    refuse_huge_values,
    sparse_features,
)
from wekalike_plugins.common.preparation import Preparation
from wekalike_plugins.common.products import product
from wekalike_plugins.filters.supervised.attribute import nominal_to_binary as supervised
from wekalike_plugins.filters.unsupervised.attribute.nominal_to_binary import NominalToBinary
from wekalike_plugins.filters.unsupervised.attribute.normalize import Normalize
from wekalike_plugins.filters.unsupervised.attribute.replace_missing_values import (
    ReplaceMissingValues,
)

_HINGE, _LOGISTIC = 0, 1
_LOSSES = (
    "Hinge loss (SVM)",
    "Log loss (logistic regression)",
    "Squared loss (linear regression)",
    "Epsilon insensitive loss (SVM regression)",
    "Huber loss (robust regression)",
)


class DescentModel(Model):
    preparation: Preparation
    slopes: Floats  # by prepared attribute
    intercept: float
    loss: int
    is_scaled: bool
    rows: int  # that the penalty is shared among
    counts_rows: bool  # whether `rows` grows with each further one, as it does without a batch
    unseen: tuple[int, ...]  # the classes that have had no row

    def distribution(self, data: Dataset) -> Floats:
        cells = _known_cells(self.preparation.transform(data))
        outputs = product(cells, self.slopes[:, None]) + self.intercept
        if not data.header.classes:
            return outputs
        winner = 1 / (1 + exp(-np.abs(outputs))) if self.loss == _LOGISTIC else 1.0
        return among_seen(np.where((outputs > 0) == [False, True], winner, 1 - winner), self.unseen)

    def describe(self, header: Header) -> str:
        noise = NOISE_SHARE * np.abs(self.slopes).max(initial=0)
        text = partial(nonzero_num, decimals=4, width=12, negligible=noise)
        prefix = "(normalized) " * self.is_scaled
        terms = " + ".join(
            f"{text(slope)} {prefix}{feature.name}\n"
            for slope, feature in zip(
                self.slopes.tolist(), self.preparation.output(header).features, strict=True
            )
        )
        sign, size = ("+", self.intercept) if self.intercept > 0 else ("-", -self.intercept)
        return (
            f"Loss function: {_LOSSES[self.loss]}\n\n{header.class_attribute.name} = \n\n"
            f"{terms and '   '}{terms} {sign} {text(size)}"
        )

    def validate(self, header: Header) -> None:
        width = len(self.preparation.output(header).features)
        if self.slopes.shape != (width,) or self.loss not in range(len(_LOSSES)):
            raise ValueError("the slopes do not fit the attributes")


class SGD(UpdateableClassifier):
    """Learns a linear function row by row, for two classes or for a number.

    By its loss it is a support vector machine, a logistic regression or a linear regression.
    Missing values are filled in, labels turned into indicators and the attributes scaled, all as
    the first batch decides.

    Learnt figures
    --------------
    `fitted.model.slopes` and `fitted.model.intercept` are the function, for the scaled attributes.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.classifiers import SGD
    >>> fitted = SGD(loss=2, epochs=50).fit(wekalike.load_dataset("cpu"))
    >>> fitted.model.slopes.round().tolist()
    [46.0, 314.0, 403.0, 185.0, 85.0, 192.0]
    """

    loss: Annotated[
        Literal[0, 1, 2, 3, 4],
        Option(
            "-F",
            "For two classes, 0: hinge or 1: log loss. For a number, 2: squared, "
            "3: epsilon-insensitive or 4: Huber loss.",
        ),
    ] = 0
    learning_rate: Annotated[float, Option("-L", "The size of a step.", above=0, below=np.inf)] = (
        0.01
    )
    penalty: Annotated[
        float, Option("-R", "Penalty on the squared slopes.", min=0, below=np.inf)
    ] = 1e-4
    epochs: Annotated[int, Option("-E", "Passes over the rows.", min=0)] = 500
    epsilon: Annotated[float, Option("-C", "The threshold of losses 3 and 4.", min=0)] = 0.001
    unscaled: Annotated[bool, Option("-N", "Do not scale the attributes.")] = False
    keep_missing: Annotated[bool, Option("-M", "Skip missing values; do not fill them in.")] = False
    seed: Seed = 1

    def capabilities(self) -> Handles:
        attributes = (
            Handles.NUMERIC_ATTRIBUTES | Handles.NOMINAL_ATTRIBUTES | Handles.MISSING_VALUES
        )
        is_for_labels = self.loss in (_HINGE, _LOGISTIC)
        return attributes | (Handles.NOMINAL_CLASS if is_for_labels else Handles.NUMERIC_CLASS)

    def check_header(self, header: Header) -> None:
        if header.class_attribute.is_nominal != (self.loss in (_HINGE, _LOGISTIC)):
            hint = "0 or 1" if header.class_attribute.is_nominal else "2, 3 or 4"
            raise CapabilityError(
                f"SGD -F {self.loss} cannot learn the {header.class_attribute.kind.value} class "
                f"{header.class_attribute.name!r}. Use -F {hint}, or choose another class with -c."
            )
        super().check_header(header)
        require_two_classes("SGD", header)

    def train(self, data: Dataset) -> DescentModel:
        refuse_huge_values("SGD", data)
        is_batch, is_nominal = len(data) > 0, bool(data.header.classes)
        is_scaled = is_batch and not self.unscaled
        filters: list[Filter] = [ReplaceMissingValues()] * (is_batch and not self.keep_missing)
        ordered = is_batch and not is_nominal
        filters.append(supervised.NominalToBinary() if ordered else NominalToBinary())
        preparation, data = Preparation.fit(filters + [Normalize()] * is_scaled, data)
        start = DescentModel(
            preparation=preparation,
            slopes=np.zeros(len(data.header.features)),
            intercept=_first_intercept(data),
            loss=self.loss,
            is_scaled=is_scaled,
            rows=len(data),
            counts_rows=not is_batch,
            unseen=empty_classes(data),
        )
        return self._descend(
            start, data.take(Random(self.seed).permutation(len(data))), self.epochs
        )

    def update(self, model: DescentModel, data: Dataset) -> DescentModel:
        refuse_huge_values("SGD", data)
        return self._descend(model, model.preparation.transform(data), 1)

    def _descend(self, model: DescentModel, data: Dataset, epochs: int) -> DescentModel:
        slopes = model.slopes.copy()
        rows = model.rows + model.counts_rows * np.arange(1, len(data) + 1)
        intercept = descend(
            _known_cells(data),
            2 * data.targets - 1 if data.header.classes else np.array(data.targets),
            1 - self.learning_rate * self.penalty / rows,
            slopes,
            model.intercept,
            loss=self.loss,
            rate=self.learning_rate,
            epsilon=self.epsilon,
            epochs=epochs,
        )
        if not (np.isfinite(slopes).all() and np.isfinite(intercept)):
            hint = "" if model.is_scaled else ", or have the attributes scaled"
            raise DataError(f"SGD has diverged. Lower the learning rate (-L){hint}.")
        return replace(
            model,
            slopes=slopes,
            intercept=intercept,
            rows=int(rows.max(initial=model.rows)),
            unseen=tuple(label for label in empty_classes(data) if label in model.unseen),
        )


def _first_intercept(data: Dataset) -> float:
    """0, unless a numeric class lies so far from there that small steps would never reach it."""
    if len(data) == 0 or data.header.classes:
        return 0.0
    mean = total(data.targets) / len(data)
    return mean if is_far_from_zero(np.array(mean), np.array(data.targets.std())) else 0.0


def _known_cells(prepared: Dataset) -> SparseCells:
    cells = sparse_features(prepared)
    return replace(cells, values=bounded(cells.values)).keeping(np.abs(cells.values) > 0)
