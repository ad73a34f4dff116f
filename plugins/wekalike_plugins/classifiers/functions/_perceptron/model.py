"""A trained network: its predictions and its text."""

from functools import cached_property

import numpy as np

from wekalike.plugin import Bools, Dataset, Floats, Header, Model, Record
from wekalike.plugin.java import java_text, row_totals
from wekalike_plugins.classifiers.functions._perceptron._prediction import apply_sigmoid
from wekalike_plugins.common.aligned import padded
from wekalike_plugins.common.batches import batches
from wekalike_plugins.common.empty_classes import without_empty_winners
from wekalike_plugins.common.features import bounded
from wekalike_plugins.common.inputs.columns import input_names
from wekalike_plugins.common.inputs.encoding import InputEncoding
from wekalike_plugins.common.vectors.rows import weighted_sums

_CELLS_PER_BATCH = 2**15


class PerceptronLayer(Record):
    """Its units' sums are `biases + values_below @ weights`."""

    weights: Floats  # [source, unit]
    biases: Floats

    @cached_property
    def weights_by_unit(self) -> Floats:
        return np.ascontiguousarray(self.weights.T)


class PerceptronModel(Model):
    """Layers of sigmoid units over encoded inputs. The sigmoid is exactly 0 or 1 beyond ±45.

    A nominal class has an output unit per label. Their values are divided by their sum, and
    `priors` stands in where that is 0. If one of the `empty_classes` would win, all their values
    count as 0. A numeric class has one output unit without a sigmoid, and the prediction is
    `value * class_scale + class_centre`.
    """

    encoding: InputEncoding
    layers: tuple[PerceptronLayer, ...]  # From the input side; the last is the output layer.
    class_centre: float
    class_scale: float
    priors: Floats  # Empty for a numeric class.
    empty_classes: tuple[int, ...] = ()

    @property
    def sizes(self) -> tuple[int, ...]:
        """The number of inputs, then the number of units in each layer."""
        return len(self.encoding.columns), *(len(layer.biases) for layer in self.layers)

    def distribution(self, data: Dataset) -> Floats:
        return without_empty_winners(self._outputs, data, self.empty_classes)

    def _outputs(self, data: Dataset, allowed: Bools) -> Floats:
        is_nominal = data.header.class_attribute.is_nominal
        outputs = np.empty((len(data), data.header.outputs))
        for rows, batch in batches(data, max(self.sizes), _CELLS_PER_BATCH):
            values = np.zeros((len(self.encoding.columns), padded(len(batch))))
            self.encoding.write(batch, values.T)
            values = bounded(values)
            for depth, layer in enumerate(self.layers, 1):
                values = weighted_sums(values, layer.weights_by_unit, layer.biases)
                if is_nominal or depth < len(self.layers):
                    apply_sigmoid(values.reshape(-1))
            outputs[rows] = values.T[: len(batch)]
        with np.errstate(all="ignore"):
            if not is_nominal:
                return outputs * self.class_scale + self.class_centre
            outputs[:, ~allowed] = 0
            totals = row_totals(outputs)
            outputs /= totals[:, None]
        outputs[totals == 0] = self.priors
        return outputs

    def describe(self, header: Header) -> str:
        is_nominal = header.class_attribute.is_nominal
        *hidden_layers, output_layer = self.layers
        names = input_names(header, self.encoding.indicators)
        sources = [f"Attrib {name}" for name in names]
        # The output units are numbered, and printed, before the hidden ones.
        first_unit = header.outputs
        hidden_texts = []
        for layer in hidden_layers:
            hidden_texts.append(_layer_text(layer, "Sigmoid", first_unit, sources))
            sources = [f"Node {first_unit + unit}" for unit in range(len(layer.biases))]
            first_unit += len(layer.biases)
        output_text = _layer_text(output_layer, "Sigmoid" if is_nominal else "Linear", 0, sources)
        class_texts = (
            f"Class {label}\n    Input\n    Node {unit}\n"
            for unit, label in enumerate(header.classes if is_nominal else [""])
        )
        return "".join([output_text, *hidden_texts, *class_texts])

    def validate(self, header: Header) -> None:
        self.encoding.validate(header)
        sources = len(self.encoding.columns)
        for layer in self.layers:
            units = layer.biases.size
            for array, shape in ((layer.weights, (sources, units)), (layer.biases, (units,))):
                is_plain = array.dtype == np.float64 and array.flags.c_contiguous
                if not is_plain or array.shape != shape or array.size == 0:
                    raise ValueError("a layer does not fit the one below it")
            sources = units
        if not self.layers or sources != header.outputs:
            raise ValueError("the output layer does not fit the class")
        if self.priors.dtype != np.float64 or self.priors.shape != (len(header.classes),):
            raise ValueError("the priors do not fit the class")


def _layer_text(layer: PerceptronLayer, kind: str, first_unit: int, sources: list[str]) -> str:
    lines = []
    for unit, bias in enumerate(layer.biases.tolist()):
        lines.append(f"{kind} Node {first_unit + unit}\n    Inputs    Weights\n")
        lines.append(f"    Threshold    {java_text(bias)}\n")
        weights = map(java_text, layer.weights[:, unit].tolist())
        lines += map("    {}    {}\n".format, sources, weights)
    return "".join(lines)
