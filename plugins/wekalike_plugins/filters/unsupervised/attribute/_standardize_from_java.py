"""A Standardize that WEKA saved."""

import numpy as np

from wekalike.plugin import FittedFilter, Header
from wekalike.plugin.from_java import JavaObject, options_of
from wekalike_plugins.common.from_java import fitted_filter
from wekalike_plugins.filters._scaling_from_java import scaling_of
from wekalike_plugins.filters.unsupervised.attribute.standardize import Standardize


def convert(saved: JavaObject, header: Header | None) -> FittedFilter:

    scheme = Standardize(**options_of(saved, include_class="m_IgnoreClass"))
    spreads = np.where(saved["m_StdDevs"] > 0, saved["m_StdDevs"], 1)
    return fitted_filter(saved, scheme, scaling_of(saved, shifts=saved["m_Means"], spreads=spreads))
