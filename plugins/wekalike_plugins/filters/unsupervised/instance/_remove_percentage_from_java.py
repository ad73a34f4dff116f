"""A RemovePercentage that WEKA saved."""

from wekalike.plugin import FittedFilter, Header
from wekalike.plugin.from_java import JavaObject, options_of
from wekalike_plugins.common.from_java import fitted_filter
from wekalike_plugins.filters.all_filter import Unchanged
from wekalike_plugins.filters.unsupervised.instance.remove_percentage import RemovePercentage


def convert(saved: JavaObject, header: Header | None) -> FittedFilter:
    options = options_of(saved, percent="m_Percentage", invert="m_Inverse")
    return fitted_filter(saved, RemovePercentage(**options), Unchanged())
