"""A SpreadSubsample that WEKA saved."""

from wekalike.plugin import FittedFilter, Header
from wekalike.plugin.from_java import JavaObject, options_of
from wekalike_plugins.common.from_java import fitted_filter
from wekalike_plugins.filters.all_filter import Unchanged
from wekalike_plugins.filters.supervised.instance.spread_subsample import SpreadSubsample


def convert(saved: JavaObject, header: Header | None) -> FittedFilter:
    options = options_of(
        saved,
        max_spread="m_DistributionSpread",
        max_count="m_MaxCount",
        seed="m_RandomSeed",
        adjust_weights="m_AdjustWeights",
    )
    return fitted_filter(saved, SpreadSubsample(**options), Unchanged())
