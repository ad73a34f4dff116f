"""A PKIDiscretize that WEKA saved."""

from wekalike.plugin import FittedFilter, Header
from wekalike.plugin.from_java import JavaObject
from wekalike_plugins.common.from_java import fitted_filter
from wekalike_plugins.filters._bins_from_java import bin_options, bins_of
from wekalike_plugins.filters.unsupervised.attribute.pki_discretize import PKIDiscretize


def convert(saved: JavaObject, header: Header | None) -> FittedFilter:

    options = bin_options(
        saved, bin_weight="m_DesiredWeightOfInstancesPerInterval", include_class="m_IgnoreClass"
    )
    return fitted_filter(saved, PKIDiscretize(**options), bins_of(saved))
