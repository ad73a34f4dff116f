"""What the models that keep their training rows share."""

import numpy as np

from wekalike.plugin import Dataset, Header
from wekalike_plugins.common.batches import batch_slices

_MOST_QUERIES_PER_TASK = 512


def check_stored_rows(rows: Dataset, header: Header) -> None:
    if rows.header.difference_from(header) or np.isnan(rows.targets).any():
        raise ValueError("the stored rows do not fit the header")


def query_batches(queries: Dataset, rows: Dataset, pairs: int = 2**24) -> list[slice]:
    """Batches of at most so many pairs, since all training rows can be a query's neighbours."""
    return batch_slices(len(queries), len(rows), pairs, most=_MOST_QUERIES_PER_TASK)
