"""A MultiFilter that WEKA saved."""

from wekalike.plugin import FittedFilter, Header
from wekalike.plugin.from_java import JavaObject, converted, options_of
from wekalike_plugins.common.from_java import fitted_filter
from wekalike_plugins.filters.multi_filter import FilterChain, MultiFilter


def convert(saved: JavaObject, header: Header | None) -> FittedFilter:

    steps = tuple(converted(each, None) for each in saved["m_Filters"])
    scheme = MultiFilter(
        **options_of(saved, seed="m_Seed"), filters=tuple(step.scheme for step in steps)
    )
    return fitted_filter(saved, scheme, FilterChain(steps=steps))
