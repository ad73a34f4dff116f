"""A ReplaceMissingValues that WEKA saved."""

import numpy as np

from wekalike.plugin import FittedFilter, Header
from wekalike.plugin.from_java import JavaObject, options_of
from wekalike_plugins.common.fill_values import FillValues
from wekalike_plugins.common.from_java import fitted_filter, input_header
from wekalike_plugins.common.options import treated
from wekalike_plugins.filters.unsupervised.attribute.replace_missing_values import (
    ReplaceMissingValues,
)


def convert(saved: JavaObject, header: Header | None) -> FittedFilter:

    scheme = ReplaceMissingValues(**options_of(saved, include_class="m_IgnoreClass"))
    header = input_header(saved)
    has_fill = np.array([each.is_numeric or bool(each.labels) for each in header.attributes])
    is_filled = has_fill & treated(header, scheme.include_class)
    return fitted_filter(
        saved, scheme, FillValues(fills=np.where(is_filled, saved["m_ModesAndMeans"], np.nan))
    )
