"""Calling the `matrix` of a plugin's kernel or distance."""

import numpy as np

from wekalike.plugin import DataError, DistanceFunction, Floats, Kernel
from wekalike_plugins.common.batches import batch_slices

_CELLS_PER_CALL = 2**20  # `x[:, None] - z` has a cell for each pair and column.


def checked_matrix(part: Kernel | DistanceFunction, x: Floats, z: Floats) -> Floats:
    """`part.matrix(x, z)`, in calls of bounded size, and refused unless it is finite."""
    name, result = type(part).__name__, np.empty((len(x), len(z)))
    x, z = x.view(), z.view()
    x.flags.writeable = z.flags.writeable = False
    for rows in batch_slices(len(x), z.size, _CELLS_PER_CALL) if len(z) else ():
        values, shape = np.asarray(part.matrix(x[rows], z)), result[rows].shape
        if values.shape != shape:
            raise DataError(f"{name}.matrix returned shape {values.shape}, and not {shape}.")
        result[rows] = values
    if not np.isfinite(result).all():
        raise DataError(f"{name}.matrix returned NaN or an infinity for these rows.")
    return result
