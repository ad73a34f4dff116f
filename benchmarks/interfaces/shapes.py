"""Generated data sets of the shapes that users have."""

from typing import NamedTuple

import numpy as np
import scipy.sparse

import wekalike


class Shape(NamedTuple):
    rows: int
    columns: int
    missing: float = 0.0
    density: float = 1.0
    has_numeric_class: bool = False


SHAPES = {
    "small": Shape(300, 10),
    "large": Shape(20_000, 20),
    "narrow": Shape(20_000, 4),
    "gappy": Shape(20_000, 20, missing=0.04),
    "sparse": Shape(2_000, 2_000, density=0.01),
    "small-numeric": Shape(300, 10, has_numeric_class=True),
    "large-numeric": Shape(20_000, 20, has_numeric_class=True),
}


class Rows(NamedTuple):
    """The same rows for scikit-learn and for wekalike."""

    x: np.ndarray | scipy.sparse.csr_array
    y: np.ndarray

    @property
    def is_sparse(self) -> bool:
        return scipy.sparse.issparse(self.x)

    def dataset(self) -> wekalike.Dataset:
        """A new one each time, so that no fit gains from what an earlier one derived."""
        return (wekalike.from_scipy if self.is_sparse else wekalike.from_numpy)(self.x, self.y)

    def first(self, count: int) -> "Rows":
        return Rows(self.x[:count], self.y[:count])


def generate(shape: Shape, seed: int) -> Rows:
    """The class follows a few columns, one product of two, and noise."""
    random = np.random.default_rng(seed)
    x = random.normal(size=(shape.rows, shape.columns)).round(3)
    if shape.density < 1:
        x = np.where(random.random(x.shape) < shape.density, np.abs(x), 0)
    signal = x @ np.cos(np.arange(shape.columns)) / np.sqrt(shape.columns * shape.density)
    signal += x[:, 0] * x[:, 1] / 2 + random.normal(scale=0.3, size=shape.rows)
    x[random.random(x.shape) < shape.missing] = np.nan
    labels = np.array(["low", "middle", "high"])[np.digitize(signal, [-0.4, 0.4])]
    return Rows(
        scipy.sparse.csr_array(x) if shape.density < 1 else x,
        signal.round(3) if shape.has_numeric_class else labels,
    )
