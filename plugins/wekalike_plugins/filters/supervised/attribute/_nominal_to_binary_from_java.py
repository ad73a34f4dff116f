"""A supervised NominalToBinary that WEKA saved."""

import numpy as np

from wekalike.plugin import FilterModel, FittedFilter, Header
from wekalike.plugin.from_java import JavaObject
from wekalike_plugins.common.from_java import fitted_filter, input_header, output_header
from wekalike_plugins.filters._indicators_from_java import indicator_options, indicators_of
from wekalike_plugins.filters.all_filter import Unchanged
from wekalike_plugins.filters.supervised.attribute.nominal_to_binary import (
    NominalToBinary,
    OrderedIndicators,
)


def convert(saved: JavaObject, header: Header | None) -> FittedFilter:

    return fitted_filter(saved, NominalToBinary(**indicator_options(saved)), _model(saved))


def _model(saved: JavaObject) -> FilterModel:
    header = input_header(saved)
    if not saved.get("m_needToTransform", True):
        return Unchanged()
    if header.class_attribute.is_nominal:
        return indicators_of(saved, header.feature_indices)
    columns = [column for column, each in enumerate(header.attributes) if each.is_nominal]
    sizes = [max(len(each.labels) - 1, 0) if each.is_nominal else 1 for each in header.attributes]
    orders = saved["m_Indices"]
    return OrderedIndicators(
        output=output_header(saved),
        sources=np.repeat(np.arange(len(sizes)), sizes),
        ordered_columns=np.array(columns, dtype=np.intp),
        ranks=tuple(np.argsort(orders[column]).astype(np.float64) for column in columns),
    )
