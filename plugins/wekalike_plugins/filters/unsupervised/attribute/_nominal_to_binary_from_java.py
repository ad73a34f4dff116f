"""An unsupervised NominalToBinary that WEKA saved."""

from wekalike.plugin import FittedFilter, Header
from wekalike.plugin.from_java import JavaObject
from wekalike.plugin.options import range_indices
from wekalike_plugins.common.from_java import fitted_filter, input_header, range_options
from wekalike_plugins.filters._indicators_from_java import indicator_options, indicators_of
from wekalike_plugins.filters.unsupervised.attribute.nominal_to_binary import NominalToBinary


def convert(saved: JavaObject, header: Header | None) -> FittedFilter:

    scheme = NominalToBinary(**indicator_options(saved), **range_options(saved["m_Columns"]))
    columns = range_indices(
        scheme.columns, len(input_header(saved).attributes), invert=scheme.invert
    )
    return fitted_filter(saved, scheme, indicators_of(saved, columns))
