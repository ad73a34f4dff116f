"""A RemoveType that WEKA saved."""

from wekalike.plugin import FittedFilter, Header
from wekalike.plugin.from_java import JavaObject, converted, options_of
from wekalike_plugins.common.from_java import fitted_filter
from wekalike_plugins.filters.unsupervised.attribute.remove_type import RemoveType

_KINDS = {0: "numeric", 1: "nominal", 2: "string", 3: "date", 4: "relational"}


def convert(saved: JavaObject, header: Header | None) -> FittedFilter:

    options = options_of(saved, invert="m_invert")
    options["kind"] = _KINDS[saved["m_attTypeToDelete"]]
    return fitted_filter(
        saved, RemoveType(**options), converted(saved["m_attributeFilter"], None).model
    )
