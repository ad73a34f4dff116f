"""A Center that WEKA saved."""

import numpy as np

from wekalike.plugin import FittedFilter, Header
from wekalike.plugin.from_java import JavaObject, options_of
from wekalike_plugins.common.from_java import fitted_filter
from wekalike_plugins.filters._scaling_from_java import scaling_of
from wekalike_plugins.filters.unsupervised.attribute.center import Center


def convert(saved: JavaObject, header: Header | None) -> FittedFilter:

    scheme = Center(**options_of(saved, include_class="m_IgnoreClass"))
    means = saved["m_Means"]
    return fitted_filter(
        saved, scheme, scaling_of(saved, shifts=means, spreads=np.ones(len(means)))
    )
