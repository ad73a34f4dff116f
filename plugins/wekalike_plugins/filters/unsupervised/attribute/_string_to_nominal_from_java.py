"""A StringToNominal that WEKA saved."""

from wekalike.plugin import FittedFilter, Header
from wekalike.plugin.from_java import JavaObject, options_of
from wekalike_plugins.common.from_java import fitted_filter, output_header, range_options
from wekalike_plugins.filters.unsupervised.attribute.string_to_nominal import (
    StringLabels,
    StringToNominal,
)


def convert(saved: JavaObject, header: Header | None) -> FittedFilter:

    scheme = StringToNominal(**options_of(saved), **range_options(saved["m_AttIndices"]))
    return fitted_filter(saved, scheme, StringLabels(output=output_header(saved)))
