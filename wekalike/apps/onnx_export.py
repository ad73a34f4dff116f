"""Networks as ONNX graphs that read raw attributes (docs/approximator.md)."""

import json
from collections.abc import Iterator
from typing import Any

import numpy as np
from onnx import ModelProto, NodeProto, TensorProto, helper, numpy_helper

from wekalike import __version__
from wekalike.arrays import Array, Ints
from wekalike.data import Header
from wekalike.errors import ModelFileError, warn
from wekalike.learners.classifier import Fitted
from wekalike_plugins.classifiers.functions.multilayer_perceptron import PerceptronModel
from wekalike_plugins.classifiers.meta.approximator import StudentModel
from wekalike_plugins.classifiers.meta.encoded_classifier import EncodedModel
from wekalike_plugins.common.inputs.columns import WHOLE_CELL
from wekalike_plugins.common.network.encoding import INPUT_BOUND, InputScaling, Layout
from wekalike_plugins.common.network.model import SUM_BOUND, ShallowNetwork

INPUT = "attributes"
_OPSET = 15
_IR_VERSION = 8  # as old as the opset, so that old runtimes load the file
_PERCEPTRON_BOUND = 45.0  # MultilayerPerceptron's sigmoid is exactly 0 or 1 beyond this


class _Graph:
    """Nodes under construction. An operand is a node's output, by name, or a constant."""

    def __init__(self) -> None:
        self.nodes: list[NodeProto] = []
        self.constants: list[TensorProto] = []

    def __call__(
        self, operator: str, *operands: str | float | Array, name: str = "", **attributes: Any
    ) -> str:
        name = name or f"{operator.lower()}_{len(self.nodes)}"
        inputs = [each if isinstance(each, str) else self._constant(each) for each in operands]
        self.nodes.append(helper.make_node(operator, inputs, [name], **attributes))
        return name

    def _constant(self, value: float | Array) -> str:
        name = f"constant_{len(self.constants)}"
        self.constants.append(numpy_helper.from_array(np.asarray(value), name))
        return name


def to_onnx(fitted: Fitted) -> ModelProto:
    """The graph of an Approximator's student, a TwoPhaseNetwork or a MultilayerPerceptron."""
    if isinstance(fitted.model, EncodedModel):
        if fitted.model.encoding.features:
            warn(
                "The graph reads the features that the model makes of its dates, text and "
                "many-valued labels. In Python, model.model.encoding.transform(rows).x gives them."
            )
        return to_onnx(fitted.model.base)
    header, graph = fitted.header, _Graph()
    model = fitted.model.network if isinstance(fitted.model, StudentModel) else fitted.model
    if not header.features:
        raise ModelFileError("The model reads no attributes, so there is no graph to export.")
    if isinstance(model, ShallowNetwork):
        result = _shallow_network(graph, model, header)
    elif isinstance(model, PerceptronModel):
        result = _perceptron(graph, model, header)
    else:
        raise ModelFileError(
            f"Only a single network can be exported, and this is {fitted.scheme.display_name()}. "
            "`wekalike distill -t DATA -d student.model SCHEME` makes a network of any scheme."
        )
    return _finish(graph, result, fitted)


def _finish(graph: _Graph, result: str, fitted: Fitted) -> ModelProto:
    header, tensor = fitted.header, helper.make_tensor_value_info
    if header.class_attribute.is_nominal:
        graph("Identity", result, name="probabilities")
        if threshold := fitted.threshold:
            label, value = threshold
            is_reached = graph("GreaterOrEqual", result, value)
            first_or_last = graph("Where", is_reached, 2.0, -1.0)
            result = graph("Where", np.arange(header.outputs) == label, first_or_last, result)
        graph("ArgMax", result, name="label", axis=1, keepdims=0)
        outputs = [
            tensor("probabilities", TensorProto.DOUBLE, ["rows", header.outputs]),
            tensor("label", TensorProto.INT64, ["rows"]),
        ]
    else:
        graph("Identity", result, name="prediction")
        outputs = [tensor("prediction", TensorProto.DOUBLE, ["rows", 1])]
    inputs = [tensor(INPUT, TensorProto.DOUBLE, ["rows", len(header.features)])]
    model = helper.make_model(
        helper.make_graph(graph.nodes, "network", inputs, outputs, graph.constants),
        opset_imports=[helper.make_opsetid("", _OPSET)],
        ir_version=_IR_VERSION,
        producer_name="wekalike",
        producer_version=__version__,
        doc_string=(
            "A column per attribute, without the class: a number, a label's index from 0, or a "
            "date in milliseconds since 1970. NaN is missing. The metadata lists names and labels."
        ),
    )
    *features, target = (
        {"name": each.name, "type": each.kind.value, "labels": each.labels}
        for each in (*header.features, header.class_attribute)
    )
    properties = {"attributes": json.dumps(features), "class": json.dumps(target)}
    helper.set_model_props(model, properties | {"scheme": str(fitted.scheme)})
    return model


def _shallow_network(graph: _Graph, network: ShallowNetwork, header: Header) -> str:
    layout, scaling = Layout(header), network.scaling
    attributes = np.concatenate(
        [layout.number_columns, layout.hot_columns.repeat(layout.hot_sizes)]
    )
    labels = [np.full(len(scaling.offsets), WHOLE_CELL), *map(np.arange, layout.hot_sizes)]
    one_hot = (0, layout.inputs - len(scaling.offsets))
    values = _columns(graph, header, attributes, np.concatenate(labels))
    values = graph("Sub", values, np.pad(scaling.offsets, one_hot))
    values = graph("Mul", values, np.pad(scaling.factors, one_hot, constant_values=1))
    values = graph("Where", graph("IsNaN", values), np.pad(scaling.fills, one_hot), values)
    values = graph("Clip", values, -INPUT_BOUND, INPUT_BOUND)
    if scaling.piecewise is not None:
        values = graph("Concat", values, *_piecewise(graph, scaling, header), axis=1)
    values = graph("Cast", values, to=TensorProto.FLOAT)
    weights, scales = network.hidden_weights, network.hidden_scales
    if scales is None:
        values = _layer(graph, values, weights[:-1], weights[-1])
    else:
        expanded = graph("Mul", graph("Cast", weights[:-1], to=TensorProto.FLOAT), scales[:-1])
        values = _layer(graph, values, expanded, weights[-1] * scales[-1])
    values = graph("Relu" if network.rectified else "Sigmoid", values)
    values = _layer(graph, values, network.output_weights[:-1], network.output_weights[-1])
    sums = graph("Cast", values, to=TensorProto.DOUBLE)

    if not header.class_attribute.is_nominal:
        values = sums if network.rectified else _logistic(graph, sums, SUM_BOUND)
        return graph("Add", graph("Mul", values, network.class_scale), network.class_offset)
    if network.votes:
        return graph("Cast", graph("Hardmax", values, axis=1), to=TensorProto.DOUBLE)
    if network.rectified:
        return graph("Softmax", sums, axis=1)
    values = _logistic(graph, sums, SUM_BOUND)
    return graph("Div", values, _row_totals(graph, values))


def _piecewise(graph: _Graph, scaling: InputScaling, header: Header) -> Iterator[str]:
    """The missing flags, and each knot's share of its attribute's value."""
    more, columns = scaling.piecewise, Layout(header).number_columns
    assert more is not None
    if len(more.flagged):
        is_missing = graph("IsNaN", _cells(graph, header, columns[more.flagged]))
        yield graph("Cast", is_missing, to=TensorProto.DOUBLE)
    if not len(more.binned):
        return
    knots, places = more.knots, more.binned.repeat(np.diff(more.starts))
    cells = _cells(graph, header, columns[places])
    cells = graph("Where", graph("IsNaN", cells), scaling.offsets[places], cells)
    offsets = graph("Sub", cells, knots)
    # A share falls from 1 at its knot to 0 at the next on either side, and stays 1 beyond an end.
    is_first = np.isin(np.arange(len(knots)), more.starts)
    gaps = np.where(is_first, 1, knots - np.roll(knots, 1))
    below = graph("Where", is_first, 0.0, graph("Div", offsets, -gaps))
    above = graph("Where", np.roll(is_first, -1), 0.0, graph("Div", offsets, np.roll(gaps, -1)))
    yield graph("Clip", graph("Sub", 1.0, graph("Max", below, above)), 0.0, 1.0)


def _perceptron(graph: _Graph, network: PerceptronModel, header: Header) -> str:
    encoding, is_nominal = network.encoding, header.class_attribute.is_nominal
    values = _columns(graph, header, encoding.columns.attributes, encoding.columns.labels)
    values = graph("Div", graph("Sub", values, encoding.centres), encoding.scales)
    values = graph("Where", graph("IsNaN", values), 0.0, values)
    for depth, layer in enumerate(network.layers, 1):
        values = _layer(graph, values, layer.weights, layer.biases)
        if is_nominal or depth < len(network.layers):
            is_off = graph("Less", values, -_PERCEPTRON_BOUND)
            values = graph("Where", is_off, 0.0, _logistic(graph, values, _PERCEPTRON_BOUND))
    if not is_nominal:
        return graph("Add", graph("Mul", values, network.class_scale), network.class_centre)
    if network.empty_classes:
        is_empty = np.isin(np.arange(header.outputs), network.empty_classes)
        empty_wins = graph("Gather", is_empty, graph("ArgMax", values, axis=1))
        values = graph("Where", graph("And", empty_wins, is_empty), 0.0, values)
    totals = _row_totals(graph, values)
    return graph("Where", graph("Equal", totals, 0.0), network.priors, graph("Div", values, totals))


def _cells(graph: _Graph, header: Header, attributes: Ints) -> str:
    positions = attributes - (attributes > header.class_position)
    return graph("Gather", INPUT, positions.astype(np.int64), axis=1)


def _columns(graph: _Graph, header: Header, attributes: Ints, labels: Ints) -> str:
    """For each input its attribute's cell or, given a label, 1 or 0. Missing stays NaN."""
    cells = _cells(graph, header, attributes)
    if (labels == WHOLE_CELL).all():
        return cells
    matches = graph("Equal", cells, labels.astype(np.float64))
    stays = graph("Or", graph("IsNaN", cells), labels == WHOLE_CELL)
    return graph("Where", stays, cells, graph("Cast", matches, to=TensorProto.DOUBLE))


def _layer(graph: _Graph, values: str, weights: str | Array, biases: Array) -> str:
    return graph("Add", graph("MatMul", values, weights), biases)


def _logistic(graph: _Graph, sums: str, bound: float) -> str:
    """Spelt out, since runtimes' Sigmoid loses the small values that are later divided."""
    falling = graph("Exp", graph("Neg", graph("Clip", sums, -bound, bound)))
    return graph("Div", 1.0, graph("Add", falling, 1.0))


def _row_totals(graph: _Graph, values: str) -> str:
    return graph("ReduceSum", values, np.array([1], dtype=np.int64))
