"""What the converters of the Discretize filters share."""

from typing import Any

import numpy as np

from wekalike.plugin.from_java import JavaObject, options_of
from wekalike_plugins.common.from_java import input_header, output_header, range_options
from wekalike_plugins.filters._bins import Bins


def bin_options(saved: JavaObject, **fields: str) -> dict[str, Any]:
    """The keywords that all have, and those from these fields."""
    options = options_of(
        saved,
        binary="m_MakeBinary",
        numbered="m_UseBinNumbers",
        precision="m_BinRangePrecision",
        spread_weight="m_SpreadAttributeWeight",
        **fields,
    )
    return options | range_options(saved["m_DiscretizeCols"])


def bins_of(saved: JavaObject) -> Bins:
    """The labels are the saved ones, since the next scheme knows the bins by them."""
    header, output = input_header(saved), output_header(saved)
    by_column = [np.empty(0) if cuts is None else cuts for cuts in saved["m_CutPoints"]]
    sizes = [max(len(cuts), 1) if saved["m_MakeBinary"] else 1 for cuts in by_column]
    sources = np.repeat(np.arange(len(sizes)), sizes)
    pairs = zip(sources.tolist(), output.attributes, strict=True)
    binned = [header.attributes[source].is_numeric and new.is_nominal for source, new in pairs]
    counts = (np.array([len(cuts) for cuts in by_column]) // sizes)[sources]
    return Bins(
        output=output,
        sources=sources,
        binned=np.array(binned),
        starts=np.cumsum([0, *counts]),
        cuts=np.concatenate(by_column),
    )
