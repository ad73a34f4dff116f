"""Matrix products in which no bit depends on the processor, the threads or the other rows."""

import numpy as np

from wekalike.plugin import Floats, SparseCells, parallel_map, require_memory
from wekalike_plugins.common._products import add_product, add_sparse_product
from wekalike_plugins.common.batches import batch_slices

__all__ = ["add_product", "cross_products", "product"]

_TERMS_PER_TASK = 2**24
_CACHED_ROWS = 64


def product(left: Floats | SparseCells, right: Floats) -> Floats:
    """`left @ right`, with each sum taken from left to right."""
    count, width = left.shape[0], right.shape[1]
    require_memory(8 * count * width, f"A table of {count:,} rows by {width:,} columns")
    result, right = np.zeros((count, width)), np.ascontiguousarray(right)
    if isinstance(left, SparseCells):
        add_sparse_product(result, left, right)
    else:
        tasks = batch_slices(count, right.size, _TERMS_PER_TASK)
        parallel_map(lambda rows: add_product(result[rows], left[rows], right, False), tasks)
    return result


def cross_products(left: Floats, right: Floats) -> Floats:
    """`left.T @ right`, with each sum taken in row order."""
    shape, is_symmetric = (left.shape[1], right.shape[1]), left is right
    require_memory(32 * shape[0] * shape[1], f"Pairing {shape[0]:,} columns with {shape[1]:,}")
    result, right = np.zeros(shape), np.ascontiguousarray(right)
    for rows in batch_slices(len(left), max(shape), least=_CACHED_ROWS):
        add_product(result, left[rows].T, right[rows], is_symmetric)
    return np.triu(result) + np.triu(result, 1).T if is_symmetric else result
