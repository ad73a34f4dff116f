"""What the converters of Normalize, Standardize and Center share."""

from dataclasses import replace

from wekalike.plugin import (
    Floats,
)
from wekalike.plugin.from_java import (
    JavaObject,
)
from wekalike_plugins.common.from_java import (
    input_header,
)
from wekalike_plugins.filters._scaling import Scaling


def scaling_of(saved: JavaObject, **numbers: Floats) -> Scaling:
    """Takes the keywords of `Scaling.of_numbers`. Dates stay dates, as the next scheme expects."""
    model = Scaling.of_numbers(input_header(saved), saved["m_IgnoreClass"], **numbers)
    return replace(model, output=None)
