"""Projection onto random directions."""

import math
from dataclasses import replace
from typing import Annotated, Literal

import numpy as np

from wekalike.plugin import (
    Dataset,
    Filter,
    FilterModel,
    Floats,
    Handles,
    Header,
    Option,
    OptionError,
    Random,
    SparseCells,
    require_memory,
)
from wekalike.plugin.java import (
    java_text,
    log,
)
from wekalike.plugin.options import REAL
from wekalike_plugins.common.preparation import Preparation
from wekalike_plugins.common.products import product
from wekalike_plugins.common.recoding import (
    features_header,
    with_dense_rows,
    with_features,
)
from wekalike_plugins.filters._draws import draw_doubles
from wekalike_plugins.filters.unsupervised.attribute.replace_missing_values import (
    ReplaceMissingValues,
)

_ROOT_3 = math.sqrt(3)
_PERCENT = replace(REAL, text=lambda percent: java_text(percent / 100 * 100))


class Projection(FilterModel):
    output: Header
    preparation: Preparation
    factors: Floats  # a row for each prepared attribute but the class, and a column for each K

    def transform(self, data: Dataset) -> Dataset:
        data = self.preparation.transform(data)
        cells = data.select(data.header.feature_indices).cells
        if isinstance(cells, SparseCells):
            cells = cells.keeping(~np.isnan(cells.values))
        elif (missing := np.isnan(cells)).any():
            cells = np.where(missing, 0, cells)
        return with_dense_rows(with_features(data, self.output, product(cells, self.factors)))


class RandomProjection(Filter):
    """Replaces the attributes by a few random sums of them, which keep distances roughly.

    Labels first become indicators. A missing value adds nothing to a sum. The class follows.

    References
    ----------
    Achlioptas (2001), Database-friendly Random Projections.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.filters import RandomProjection
    >>> RandomProjection(count=3).fit(wekalike.load_dataset("sonar"))[1].header.names
    ('K1', 'K2', 'K3', 'class')
    """

    handles = Filter.handles & ~Handles.STRING_ATTRIBUTES & ~Handles.RELATIONAL_ATTRIBUTES

    fill_missing: Annotated[
        bool, Option("-M", "First fill in missing values with means and modes.")
    ] = False
    count: Annotated[
        int, Option("-N", "The number of sums.", min=1, shown=lambda scheme: not scheme.percent)
    ] = 10
    percent: Annotated[
        float | None,
        Option(
            "-P",
            "In place of -N: a percentage of the attributes.",
            above=0,
            max=1e6,
            codec=_PERCENT,
        ),
    ] = None
    seed: Annotated[int, Option("-R", "Seed of the factors.")] = 42
    distribution: Annotated[
        Literal["Sparse1", "Sparse2", "Gaussian"],
        Option(
            "-D", "The factors: 0 or, one time in three, +-1.73; or +-1; or standard normal ones."
        ),
    ] = "Sparse1"

    def __post_init__(self) -> None:
        if self.percent and self.count != self.options_by_keyword()["count"].default:
            raise OptionError("RandomProjection takes -N or -P, but not both.")

    def train(self, data: Dataset) -> Projection:
        count = self._count(data.header)
        kind = "unsupervised" if data.header.class_index is None else "supervised"
        coding = Filter.from_spec(f"weka.filters.{kind}.attribute.NominalToBinary")
        steps = [ReplaceMissingValues(), coding] if self.fill_missing else [coding]
        preparation, prepared = Preparation.fit(steps, data)
        header, width = prepared.header, len(prepared.header.attributes)
        require_memory((32 * width + 300) * count, f"Projecting onto {count:,} directions")
        # WEKA draws a factor for the class too.
        factors = self._factors(count * width).reshape(count, width).T
        names = (f"K{number + 1}" for number in range(count))
        return Projection(
            output=features_header(header.relation, names, header),
            preparation=preparation,
            factors=np.ascontiguousarray(factors[list(header.feature_indices)]),
        )

    def _count(self, header: Header) -> int:
        others = len(header.attributes) - 1
        count = int(others * (self.percent / 100)) if self.percent else self.count
        if count < 1:
            raise OptionError(
                f"RandomProjection -P {self.percent:g} leaves none of {others} attributes."
            )
        return count

    def _factors(self, count: int) -> Floats:
        random = Random(self.seed)
        if self.distribution == "Gaussian":
            return _gaussians(count, random)
        draws = draw_doubles(count, random)
        if self.distribution == "Sparse2":
            return np.where(draws < 0.5, -1.0, 1.0)
        return np.array([-_ROOT_3, _ROOT_3, 0, 0, 0, 0])[(6 * draws).astype(np.intp)]


def _gaussians(count: int, random: Random) -> Floats:
    """Java's nextGaussian: the polar method, which turns a point in the circle into two values."""
    found = np.empty(0)
    while len(found) < count:
        points = 2 * draw_doubles(2 * ((count - len(found)) // 2 + 1), random).reshape(-1, 2) - 1
        squares = points[:, 0] * points[:, 0] + points[:, 1] * points[:, 1]
        inside = (squares > 0) & (squares < 1)
        scales = np.sqrt(-2 * log(squares[inside]) / squares[inside])
        found = np.append(found, points[inside] * scales[:, None])
    return found[:count]
