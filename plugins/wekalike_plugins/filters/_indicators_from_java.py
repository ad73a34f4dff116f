"""What the converters of the two NominalToBinary filters share."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from wekalike.plugin.from_java import (
    JavaObject,
    options_of,
)
from wekalike_plugins.common.from_java import (
    input_header,
    output_header,
)
from wekalike_plugins.common.indicators import Indicators, one_hot


def indicator_options(saved: JavaObject) -> dict[str, Any]:
    options = options_of(
        saved, all_labels="m_TransformAll", spread_weight="m_SpreadAttributeWeight"
    )
    return options | {"nominal": not saved["m_Numeric"]}


def indicators_of(saved: JavaObject, columns: Iterable[int]) -> Indicators:
    """The names are the saved ones, since they differ between WEKA's versions."""
    model = one_hot(
        input_header(saved),
        columns,
        nominal=not saved["m_Numeric"],
        all_labels=saved["m_TransformAll"],
        spread_weight=False,
    )
    return replace(model, output=output_header(saved))
