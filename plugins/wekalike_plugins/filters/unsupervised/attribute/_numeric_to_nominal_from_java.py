"""A NumericToNominal that WEKA saved."""

from wekalike.plugin import FittedFilter, Header
from wekalike.plugin.from_java import JavaObject, options_of
from wekalike_plugins.common.from_java import fitted_filter, output_header, range_options
from wekalike_plugins.filters.unsupervised.attribute.numeric_to_nominal import (
    NumberLabels,
    NumericToNominal,
)


def convert(saved: JavaObject, header: Header | None) -> FittedFilter:

    scheme = NumericToNominal(**options_of(saved), **range_options(saved["m_Cols"]))
    return fitted_filter(saved, scheme, NumberLabels(output=output_header(saved)))
