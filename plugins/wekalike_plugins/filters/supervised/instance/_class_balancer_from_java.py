"""A ClassBalancer that WEKA saved."""

from wekalike.plugin import FittedFilter, Header
from wekalike.plugin.from_java import JavaObject, options_of
from wekalike_plugins.common.from_java import fitted_filter
from wekalike_plugins.filters.all_filter import Unchanged
from wekalike_plugins.filters.supervised.instance.class_balancer import ClassBalancer


def convert(saved: JavaObject, header: Header | None) -> FittedFilter:
    options = options_of(saved, intervals="m_NumIntervals")
    return fitted_filter(saved, ClassBalancer(**options), Unchanged())
