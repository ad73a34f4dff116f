"""A Reorder that WEKA saved."""

from wekalike.plugin import FittedFilter, Header
from wekalike.plugin.from_java import JavaObject, options_of
from wekalike_plugins.common.from_java import fitted_filter, output_header
from wekalike_plugins.filters._column_choice import ColumnCopies
from wekalike_plugins.filters.unsupervised.attribute.reorder import Reorder


def convert(saved: JavaObject, header: Header | None) -> FittedFilter:

    scheme = Reorder(**options_of(saved, columns="m_NewOrderCols"))
    return fitted_filter(
        saved,
        scheme,
        ColumnCopies(output=output_header(saved), sources=saved["m_SelectedAttributes"]),
    )
