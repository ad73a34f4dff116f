"""The values of any kernel: compiled if it has a formula, else from its `matrix`."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from wekalike.plugin import Floats, Ints, Kernel, SparseCells, require_memory
from wekalike_plugins.common.batches import batch_slices
from wekalike_plugins.common.kernels.formula import Formula, FormulaKernel
from wekalike_plugins.common.kernels.products import FormulaValues, Rows
from wekalike_plugins.common.pairwise import checked_matrix

KernelValues: TypeAlias = Callable[[SparseCells, Ints], Floats]
"""Takes cells and which of their rows to use; gives a column for each of some fixed rows."""

_FULL_CACHE = 0
_BYTES_PER_CACHE_BUCKET = 32


def formula_of(kernel: Kernel) -> Formula | None:
    """None for a plugin's kernel, even one that derives from a built-in and replaces `matrix`."""
    if isinstance(kernel, FormulaKernel) and type(kernel).matrix is FormulaKernel.matrix:
        return kernel.formula()
    return None


def is_linear(kernel: Kernel) -> bool:
    return formula_of(kernel) == Formula()


def kernel_values(kernel: Kernel, z: SparseCells) -> KernelValues:
    """Lay out the rows of `z` once, for any number of calls on any thread."""
    if formula := formula_of(kernel):
        return FormulaValues(formula, z)
    vectors = z.dense()
    return lambda x, rows: checked_matrix(kernel, x.take(rows).dense(), vectors)


def solver_inputs(kernel: Kernel, cells: SparseCells, rows: Ints) -> tuple[Rows, Formula, int]:
    """The training rows for a compiled solver, the formula to apply, and the cache's buckets."""
    if isinstance(kernel, FormulaKernel) and (formula := formula_of(kernel)):
        buckets = kernel.cache_buckets()
        require_memory(_BYTES_PER_CACHE_BUCKET * min(buckets, len(rows) ** 2), "The kernel's cache")
        return Rows(cells, rows), formula, buckets
    # The Gram matrix stands in for the dot products, and the linear formula leaves it as it is.
    return Rows(cells, rows, _gram_matrix(kernel, cells.take(rows))), Formula(), _FULL_CACHE


def _gram_matrix(kernel: Kernel, cells: SparseCells) -> Floats:
    """Exactly symmetric, without which a solver need not converge."""
    count = cells.shape[0]
    require_memory(8 * count * count, f"{type(kernel).__name__} on all pairs of {count:,} rows")
    rows, gram = cells.dense(), np.empty((count, count))
    for batch in batch_slices(count, count):
        values = checked_matrix(kernel, rows[batch], rows[: batch.stop])
        corner = values[:, batch]
        corner[:] = np.tril(corner) + np.tril(corner, -1).T
        gram[batch, : batch.stop], gram[: batch.stop, batch] = values, values.T
    return gram
