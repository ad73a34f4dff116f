"""A supervised Discretize that WEKA saved."""

from wekalike.plugin import FittedFilter, Header
from wekalike.plugin.from_java import JavaObject
from wekalike_plugins.common.from_java import fitted_filter
from wekalike_plugins.filters._bins_from_java import bin_options, bins_of
from wekalike_plugins.filters.supervised.attribute.discretize import Discretize


def convert(saved: JavaObject, header: Header | None) -> FittedFilter:

    options = bin_options(saved, better_encoding="m_UseBetterEncoding", kononenko="m_UseKononenko")
    return fitted_filter(saved, Discretize(**options), bins_of(saved))
