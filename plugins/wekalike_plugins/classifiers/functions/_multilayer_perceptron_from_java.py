"""A MultilayerPerceptron that WEKA saved."""

import numpy as np

from wekalike.plugin import Fitted, Header
from wekalike.plugin.from_java import JavaObject, header_of, options_of
from wekalike_plugins.classifiers.functions._perceptron.model import (
    PerceptronLayer,
    PerceptronModel,
)
from wekalike_plugins.classifiers.functions.multilayer_perceptron import MultilayerPerceptron
from wekalike_plugins.common.from_java import input_header
from wekalike_plugins.common.inputs.columns import input_columns
from wekalike_plugins.common.inputs.encoding import InputEncoding

_OPPOSITES = {
    "no_auto_build": "m_autoBuild",
    "no_indicators": "m_useNomToBin",
    "no_class_scaling": "m_normalizeClass",
    "no_input_scaling": "m_normalizeAttributes",
    "no_restart": "m_reset",
}


def scheme_of(saved: JavaObject) -> MultilayerPerceptron:
    options = options_of(
        saved,
        learning_rate="m_learningRate",
        momentum="m_momentum",
        epochs="m_numEpochs",
        validation_percent="m_valSize",
        seed="m_randomSeed",
        patience="m_driftThreshold",
        hidden_layers="m_hiddenLayers",
        gui="m_gui",
        decay="m_decay",
        resume="m_resume",
    )
    options |= {keyword: not saved[field] for keyword, field in _OPPOSITES.items()}
    return MultilayerPerceptron(**options)


def convert(saved: JavaObject, header: Header | None) -> Fitted:
    if saved.get("m_useDefaultModel") or saved["m_instances"] is None:
        raise saved.not_covered("that has no network")
    scheme, coded = scheme_of(saved), header_of(saved["m_instances"])
    header = coded if scheme.no_indicators else input_header(saved["m_nominalToBinaryFilter"])
    is_numeric, centre, scale = not header.classes, 0.0, 1.0
    if is_numeric and not scheme.no_class_scaling:
        centre = float(saved["m_attributeBases"][coded.class_position])
        scale = float(saved["m_attributeRanges"][coded.class_position])
    model = PerceptronModel(
        encoding=_encoding(saved, scheme, header, coded),
        layers=_layers(saved, is_numeric),
        class_centre=centre,
        class_scale=scale,
        priors=np.empty(0) if is_numeric else saved["m_ZeroR"]["m_Counts"],
        empty_classes=() if is_numeric else _empty_classes(saved),
    )
    return Fitted(scheme=scheme, header=header, model=model)


def _empty_classes(saved: JavaObject) -> tuple[int, ...]:
    """The priors count from 1, so the rows' total weight, where it is saved, gives the counts."""
    if "totalWeight" not in saved:
        return ()
    priors = saved["m_ZeroR"]["m_Counts"]
    counts = priors * (saved["totalWeight"] + saved["totalValWeight"] + len(priors))
    return tuple(np.flatnonzero(np.abs(counts - 1) < 1e-9).tolist())


def _encoding(
    saved: JavaObject, scheme: MultilayerPerceptron, header: Header, coded: Header
) -> InputEncoding:
    features, indicators = list(coded.feature_indices), not scheme.no_indicators
    centres, scales = np.zeros(len(features)), np.ones(len(features))
    if not scheme.no_input_scaling:
        centres, scales = saved["m_attributeBases"][features], saved["m_attributeRanges"][features]
        scales[(scales == 0) | np.isnan(centres)] = 1
    return InputEncoding(
        columns=input_columns(header, indicators),
        indicators=indicators,
        centres=centres,
        scales=scales,
    )


def _layers(saved: JavaObject, is_numeric: bool) -> tuple[PerceptronLayer, ...]:
    """Follow the links down from the outputs. Each unit must take the whole layer below it."""
    units = [unit for end in saved["m_outputs"] for unit in _sources(end)]
    inputs, layers = saved["m_inputs"], list[PerceptronLayer]()
    seen = set(units)
    while units != inputs:
        below = _sources(units[0])
        method = saved["m_linearUnit" if is_numeric and not layers else "m_sigmoidUnit"]
        is_regular = all(_sources(unit) == below and unit["m_methods"] == method for unit in units)
        if not is_regular or not seen.isdisjoint(below):
            raise saved.not_covered("with a network that is not in full layers")
        table = np.column_stack([unit["m_weights"][: len(below) + 1] for unit in units])
        layers.append(PerceptronLayer(weights=table[1:], biases=table[0]))
        seen.update(below)
        units = below
    return tuple(reversed(layers))


def _sources(unit: JavaObject) -> list[JavaObject]:
    sources: list[JavaObject] = unit["m_inputList"][: unit["m_numInputs"]]
    return sources
