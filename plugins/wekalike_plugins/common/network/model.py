"""The trained network."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Self

import numpy as np

from wekalike.plugin import Array, Dataset, Floats, Header, Model, require_memory
from wekalike.plugin.java import exp, row_totals
from wekalike_plugins.common.network._network import Predictor
from wekalike_plugins.common.network.encoding import InputScaling, Layout
from wekalike_plugins.common.network.tables import blocks, indicators, row_maxima

SUM_BOUND = 500.0
"""The sums of logistic outputs are held within this, so that no output is exactly 0."""
_SILENCING_BIAS = -1e30


class ShallowNetwork(Model):
    """One hidden layer. Weights are float32, with a row per input and a last row of biases."""

    scaling: InputScaling
    hidden_weights: Array
    output_weights: Array
    rectified: bool  # ReLU units and softmax or plain outputs; otherwise all units are logistic
    class_offset: float = 0.0  # a numeric class is offset + scale * output
    class_scale: float = 1.0
    votes: bool = False  # the winning class gets all the probability
    hidden_scales: Array | None = None  # If given, `hidden_weights` are int8, times these by row.

    @property
    def hidden_units(self) -> int:
        return int(self.hidden_weights.shape[1])

    def quantised(self) -> Self:
        """With 8 bits for each hidden weight. The largest of each input's weights stays exact."""
        scales = np.abs(self.hidden_weights).max(axis=1, keepdims=True) / np.float32(127)
        steps = np.rint(self.hidden_weights / np.where(scales > 1e-30, scales, 1)).astype(np.int8)
        return replace(self, hidden_weights=steps, hidden_scales=scales)

    def without(self, labels: Sequence[int]) -> Self:
        """The network with outputs for these labels that lose to any other."""
        weights = self.output_weights.copy()
        weights[:-1, list(labels)], weights[-1, list(labels)] = 0, _SILENCING_BIAS
        return replace(self, output_weights=weights)

    def distribution(self, data: Dataset) -> Floats:
        scales = self.hidden_scales
        hidden = self.hidden_weights if scales is None else self.hidden_weights * scales
        predictor = Predictor(hidden, self.output_weights, self.rectified)
        result = np.empty((len(data), data.header.outputs))
        for rows in blocks(len(data), data.header):
            sums = predictor.sums(self.scaling.encode(data.take(rows)))
            result[rows] = self._outputs(sums, data.header)
        return result

    def describe(self, header: Header) -> str:
        kind = "ReLU" if self.rectified else "logistic"
        inputs = _counted(len(self.hidden_weights) - 1, "input")
        units = _counted(self.hidden_units, f"{kind} hidden unit")
        outputs = _counted(header.outputs, "output")
        weights = self.hidden_weights.size + self.output_weights.size
        return f"Network of {inputs}, {units} and {outputs} ({weights:,} weights)\n"

    def measures(self, header: Header) -> dict[str, float]:
        return {"NumHiddenUnits": self.hidden_units}

    def validate(self, header: Header) -> None:
        self.scaling.validate(Layout(header))
        if self.hidden_weights.ndim != 2 or not self.hidden_units or not header.outputs:
            raise ValueError("a layer has no units")
        rows, scales = self.scaling.input_count(header) + 1, self.hidden_scales
        for weights, dtype, shape in (
            (
                self.hidden_weights,
                np.float32 if scales is None else np.int8,
                (rows, self.hidden_units),
            ),
            (self.output_weights, np.float32, (self.hidden_units + 1, header.outputs)),
            *([] if scales is None else [(scales, np.float32, (rows, 1))]),
        ):
            if weights.dtype != dtype or weights.shape != shape:
                raise ValueError("the weights do not fit the attributes")
            if not np.isfinite(weights).all():
                raise ValueError("a weight is not a number")
        if not np.isfinite([self.class_offset, self.class_scale]).all():
            raise ValueError("the scale of the class is not a number")

    def _outputs(self, sums: Floats, header: Header) -> Floats:
        if not header.class_attribute.is_nominal:
            values = sums if self.rectified else _logistic(sums)
            return self.class_offset + self.class_scale * values
        if self.votes:
            return indicators(sums.argmax(axis=1), header.outputs)
        scores = exp(sums - row_maxima(sums)) if self.rectified else _logistic(sums)
        return scores / row_totals(scores)[:, None]


def require_room_for_network(header: Header, hidden_units: int, more_inputs: int = 0) -> None:
    """Training holds several copies of each weight, and the units' values for a batch of rows."""
    inputs = Layout(header).inputs + more_inputs
    size = 32 * (inputs + header.outputs + 64) * hidden_units
    require_memory(size, f"A network of {inputs:,} inputs and {hidden_units:,} hidden units")


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def _logistic(sums: Floats) -> Floats:
    return 1 / (1 + exp(-np.clip(sums, -SUM_BOUND, SUM_BOUND)))
