"""The eigenvectors of a covariance matrix, with WEKA's signs wherever those can be foreseen."""

import numpy as np

from wekalike.plugin import DataError, Floats
from wekalike_plugins.common.products import cross_products

_SIGN_DECIMALS = 9  # Entries that agree this far are tied, so that no last bit decides a sign.


def covariances(centred: Floats) -> Floats:
    """Of columns whose means are 0."""
    matrix = cross_products(centred, centred) / (len(centred) - 1)
    if not np.isfinite(matrix).all():
        raise DataError("The covariances overflow. Scale or drop the attributes with huge values.")
    return matrix


def eigenpairs(matrix: Floats) -> tuple[Floats, Floats]:
    """The eigenvalues, falling and none below 0, and their vectors as columns."""
    from scipy.linalg import eigh

    values, vectors = eigh(matrix, lower=False, driver="evr")
    entries = _in_tridiagonal_basis(matrix, vectors)
    largest = np.abs(entries).round(_SIGN_DECIMALS).argmax(axis=0)
    vectors = vectors * np.sign(entries[largest, np.arange(len(matrix))])
    return np.maximum(values[::-1], 0), np.ascontiguousarray(vectors[:, ::-1]) + 0.0


def _in_tridiagonal_basis(matrix: Floats, vectors: Floats) -> Floats:
    """Q'V, where Q'MQ is tridiagonal, last row first. WEKA's solver fixes the signs there."""
    from scipy.linalg import lapack

    entries, work = vectors[::-1].copy(), 64 * len(matrix)
    if len(matrix) > 1:
        reflectors, _, _, scales, _ = lapack.dsytrd(matrix, lower=0, lwork=work)
        # Turned by 180 degrees, the reflectors lie as those of a QR factorisation do.
        turned = reflectors[::-1, ::-1][1:, :-1]
        entries[1:] = lapack.dormqr("L", "T", turned, scales[::-1], entries[1:], work)[0]
    return entries
