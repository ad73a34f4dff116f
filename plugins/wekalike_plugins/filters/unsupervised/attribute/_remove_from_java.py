"""A Remove that WEKA saved."""

from wekalike.plugin import FittedFilter, Header
from wekalike.plugin.from_java import JavaObject, options_of
from wekalike_plugins.common.from_java import (
    fitted_filter,
    input_header,
    range_of,
    selected_columns,
)
from wekalike_plugins.filters._column_choice import ColumnChoice
from wekalike_plugins.filters.unsupervised.attribute.remove import Remove


def convert(saved: JavaObject, header: Header | None) -> FittedFilter:

    kept = saved["m_SelectCols"]
    scheme = Remove(**options_of(saved), columns=range_of(kept), invert=not kept["m_Invert"])
    columns, count = selected_columns(saved), len(input_header(saved).attributes)
    return fitted_filter(
        saved, scheme, ColumnChoice.of(range(count) if len(columns) == count else columns)
    )
