"""An unsupervised Resample that WEKA saved."""

from wekalike.plugin import FittedFilter, Header
from wekalike.plugin.from_java import JavaObject, options_of
from wekalike_plugins.common.from_java import fitted_filter
from wekalike_plugins.filters.all_filter import Unchanged
from wekalike_plugins.filters.unsupervised.instance.resample import Resample


def convert(saved: JavaObject, header: Header | None) -> FittedFilter:
    options = options_of(
        saved,
        seed="m_RandomSeed",
        percent="m_SampleSizePercent",
        no_replacement="m_NoReplacement",
        invert="m_InvertSelection",
    )
    return fitted_filter(saved, Resample(**options), Unchanged())
