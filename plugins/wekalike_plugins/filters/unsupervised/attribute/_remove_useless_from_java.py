"""A RemoveUseless that WEKA saved."""

from wekalike.plugin import FittedFilter, Header
from wekalike.plugin.from_java import JavaObject, converted, options_of
from wekalike_plugins.common.from_java import fitted_filter
from wekalike_plugins.filters.unsupervised.attribute.remove_useless import RemoveUseless


def convert(saved: JavaObject, header: Header | None) -> FittedFilter:

    scheme = RemoveUseless(**options_of(saved, max_variation="m_maxVariancePercentage"))
    return fitted_filter(saved, scheme, converted(saved["m_removeFilter"], None).model)
