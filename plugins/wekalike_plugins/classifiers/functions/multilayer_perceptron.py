"""A layered neural network, trained by backpropagation."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Annotated, Self

import numpy as np

from wekalike.plugin import (
    Classifier,
    DataError,
    Dataset,
    Handles,
    Model,
    Option,
    OptionError,
    Random,
    require_memory,
)
from wekalike.plugin.evaluation import class_priors
from wekalike_plugins.classifiers.functions._perceptron.hidden_layers import (
    HIDDEN_LAYERS,
    hidden_sizes,
)
from wekalike_plugins.classifiers.functions._perceptron.job import TrainingJob, initial_layers
from wekalike_plugins.classifiers.functions._perceptron.model import PerceptronModel
from wekalike_plugins.classifiers.functions._perceptron.planning import NetworkShape
from wekalike_plugins.classifiers.functions._perceptron.training import train_networks
from wekalike_plugins.classifiers.rules.zero_r import fallback_model
from wekalike_plugins.common.empty_classes import empty_classes
from wekalike_plugins.common.inputs.columns import input_columns
from wekalike_plugins.common.inputs.encoding import InputEncoding

__all__ = ["MultilayerPerceptron", "PerceptronModel"]

_SMALLEST_RATE = 1e-6
_BYTES_PER_STORED_WEIGHT = 8
_BYTES_PER_WEIGHT_IN_USE = 200  # A line of the model's text takes more than training does.


class MultilayerPerceptron(Classifier):
    """A neural network of sigmoid units, trained row by row by backpropagation with momentum.

    Nominal attributes become indicator columns, inputs are scaled to -1..1, and a missing value
    counts as the middle of its range. A numeric class gets a linear output unit. If the error
    overflows, training starts again at half the learning rate.

    Learnt figures
    --------------
    `fitted.model.sizes` counts the inputs and the units of each layer. Each of
    `fitted.model.layers` has `weights`, with a row per source, and `biases`.

    References
    ----------
    Rumelhart, Hinton and Williams (1986), Learning representations by back-propagating errors.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.classifiers import MultilayerPerceptron
    >>> fitted = MultilayerPerceptron(epochs=50).fit(wekalike.load_dataset("iris"))
    >>> fitted.model.sizes
    (4, 3, 3)
    """

    handles = Handles.TABULAR | Handles.ANY_CLASS | Handles.WEIGHTS
    rounds_option = "epochs"

    learning_rate: Annotated[
        float, Option("-L", "Size of each step of the weights.", above=0, max=1)
    ] = 0.3
    momentum: Annotated[
        float, Option("-M", "Share of a step that the next repeats.", min=0, max=1)
    ] = 0.2
    epochs: Annotated[int, Option("-N", "Passes over the rows.", min=1)] = 500
    validation_percent: Annotated[
        int, Option("-V", "Percent of rows held out to stop early.", min=0, max=99)
    ] = 0
    seed: Annotated[int, Option("-S", "Seed of the row order and the first weights.", min=0)] = 0
    patience: Annotated[
        int, Option("-E", "Rises of the held-out error to sit out since its low.", min=1)
    ] = 20
    hidden_layers: Annotated[
        str,
        Option(
            "-H",
            "Units in each hidden layer, with commas between; 0 for no layer. The letters are "
            "i (inputs), o (outputs), t (their total) and a (their average).",
            codec=HIDDEN_LAYERS,
        ),
    ] = "a"
    gui: Annotated[bool, Option("-G", "WEKA's network window; refused.")] = False
    no_auto_build: Annotated[
        bool, Option("-A", "Has no effect without WEKA's window.", shown=lambda _: False)
    ] = False
    no_indicators: Annotated[
        bool, Option("-B", "Feed a nominal attribute as the index of its label.")
    ] = False
    no_class_scaling: Annotated[bool, Option("-C", "Do not scale a numeric class.")] = False
    no_input_scaling: Annotated[bool, Option("-I", "Do not scale the inputs.")] = False
    no_restart: Annotated[
        bool, Option("-R", "Fail if training diverges, instead of halving the rate.")
    ] = False
    decay: Annotated[bool, Option("-D", "Divide the rate by the number of the epoch.")] = False
    resume: Annotated[bool, Option("-resume", "Accepted for WEKA's scripts; no effect.")] = False

    def __post_init__(self) -> None:
        if self.gui:
            raise OptionError("MultilayerPerceptron has no window to show. Leave out -G.")

    def with_seed(self, seed: int) -> Self:
        """As in WEKA, a member that is given a negative seed keeps the one that it has."""
        return self if seed < 0 else super().with_seed(seed)

    @property
    def trains_together(self) -> bool:
        return True

    def train(self, data: Dataset) -> Model:
        return self.train_many([(self, data)])[0]

    @classmethod
    def train_many(cls, jobs: Sequence[tuple[Self, Dataset]]) -> list[Model]:
        models: dict[int, Model] = {}
        shapes = {}
        for number, (scheme, data) in enumerate(jobs):
            if data.header.features:
                shapes[number] = scheme._shape(data)
            else:
                models[number] = fallback_model(scheme, data)
        _check_memory(list(shapes.values()))
        rates = [scheme.learning_rate for scheme, _ in jobs]

        def prepare(number: int) -> TrainingJob:
            scheme, data = jobs[number]
            return scheme._training_job(data, shapes[number], rates[number])

        while shapes:
            for number, model in train_networks(shapes, prepare).items():
                if model is None:
                    rates[number] = jobs[number][0]._rate_after_divergence(rates[number])
                else:
                    models[number] = model
                    del shapes[number]
        return [models[number] for number in range(len(jobs))]

    def _shape(self, data: Dataset) -> NetworkShape:
        header = data.header
        inputs = len(input_columns(header, not self.no_indicators))
        return NetworkShape(
            sizes=(
                inputs,
                *hidden_sizes(self.hidden_layers, inputs, header.outputs),
                header.outputs,
            ),
            numeric_class=not header.class_attribute.is_nominal,
            # WEKA's early stopping ends one epoch short.
            epochs=max(1, self.epochs - 1) if self.validation_percent else self.epochs,
            rows=len(data),
        )

    def _training_job(self, data: Dataset, shape: NetworkShape, rate: float) -> TrainingJob:
        random = Random(self.seed)
        shuffled = data.take(random.permutation(len(data)))
        held_out = 0
        if self.validation_percent:
            held_out = max(1, int(self.validation_percent / 100 * len(data)))
        training = shuffled.take(slice(held_out, None)) if 0 < held_out < len(data) else shuffled
        if not training.weights.any():
            raise DataError("MultilayerPerceptron has only rows of weight 0 to learn from.")
        return TrainingJob(
            start=self._untrained(data, shape, random),
            training=training,
            held_out=shuffled.take(slice(held_out)),
            rate=rate,
            momentum=self.momentum,
            decays=self.decay,
            epochs=shape.epochs,
            patience=self.patience,
        )

    def _untrained(self, data: Dataset, shape: NetworkShape, random: Random) -> PerceptronModel:
        low, high = -1.0, 1.0
        if shape.numeric_class and not self.no_class_scaling:
            low, high = float(data.targets.min()), float(data.targets.max())
        return PerceptronModel(
            encoding=InputEncoding.learn(
                data, indicators=not self.no_indicators, scaled=not self.no_input_scaling
            ),
            layers=initial_layers(shape.sizes, random),
            class_centre=(high + low) / 2,
            class_scale=(high - low) / 2,
            priors=np.empty(0) if shape.numeric_class else class_priors(data),
            empty_classes=empty_classes(data),
        )

    def _rate_after_divergence(self, rate: float) -> float:
        if self.no_restart:
            hint = "Lower the rate with -L, or leave out -R so that it is halved until it works"
        elif rate <= _SMALLEST_RATE:
            hint = "Look for infinite or huge values in the data, and leave out -I and -C"
        else:
            return rate / 2
        raise DataError(f"MultilayerPerceptron diverged at a learning rate of {rate:g}. {hint}.")


def _check_memory(shapes: Sequence[NetworkShape]) -> None:
    weights = [
        sum((1 + sources) * units for sources, units in pairwise(shape.sizes)) for shape in shapes
    ]
    most = max(weights, default=0)
    size = _BYTES_PER_STORED_WEIGHT * sum(weights) + _BYTES_PER_WEIGHT_IN_USE * most
    require_memory(size, f"MultilayerPerceptron, with {most:,} weights in a network (-H),")
