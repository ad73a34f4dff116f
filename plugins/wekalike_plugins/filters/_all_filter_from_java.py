"""An AllFilter that WEKA saved."""

from wekalike.plugin import FittedFilter, Header
from wekalike.plugin.from_java import JavaObject, options_of
from wekalike_plugins.common.from_java import fitted_filter
from wekalike_plugins.filters.all_filter import AllFilter, Unchanged


def convert(saved: JavaObject, header: Header | None) -> FittedFilter:
    return fitted_filter(saved, AllFilter(**options_of(saved)), Unchanged())
