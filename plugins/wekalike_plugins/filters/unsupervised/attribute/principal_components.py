"""Principal component analysis."""

from typing import Annotated, NamedTuple, cast

import numpy as np

from wekalike.plugin import (
    DataError,
    Dataset,
    Filter,
    FilterModel,
    Floats,
    Handles,
    Header,
    Option,
)
from wekalike.plugin.java import num, total, weka_order
from wekalike.plugin.kinds import check_rows
from wekalike_plugins.common.eigenvectors import covariances, eigenpairs
from wekalike_plugins.common.options import range_text
from wekalike_plugins.common.preparation import Preparation
from wekalike_plugins.common.products import product
from wekalike_plugins.common.recoding import features_header, with_features
from wekalike_plugins.common.statistics import column_ranges
from wekalike_plugins.filters._scaling import Scaling
from wekalike_plugins.filters.unsupervised.attribute.center import Center
from wekalike_plugins.filters.unsupervised.attribute.nominal_to_binary import NominalToBinary
from wekalike_plugins.filters.unsupervised.attribute.remove import Remove
from wekalike_plugins.filters.unsupervised.attribute.replace_missing_values import (
    ReplaceMissingValues,
)
from wekalike_plugins.filters.unsupervised.attribute.standardize import Standardize

RELATION_SUFFIX = "_principal components"

VarianceCovered = Annotated[
    float, Option("-R", "Keep components until they cover this share of the variance.", min=0)
]
NameTerms = Annotated[int, Option("-A", "The most attributes in a component's name; -1 for all.")]
CenterOnly = Annotated[
    bool, Option("-C", "Use covariances in place of correlations: centre, but do not standardize.")
]


class Components(FilterModel):
    output: Header
    preparation: Preparation  # gives the centred columns
    vectors: Floats  # a column for each component that is kept
    eigenvalues: Floats  # of all components, falling

    @property
    def columns(self) -> tuple[str, ...]:
        """What the rows of `vectors` stand for."""
        return self.preparation.steps[-1].output.names

    @property
    def total_variance(self) -> float:
        return total(self.eigenvalues[::-1])

    def scores(self, data: Dataset) -> Floats:
        """Each row's value on each component."""
        return product(self.preparation.transform(data).values, self.vectors)

    def restored(self, scores: Floats) -> Floats:
        """The `columns` as the kept components give them, in their own units."""
        scaling = cast(Scaling, self.preparation.steps[-1].model)
        return product(scores, self.vectors.T) * scaling.spreads + scaling.shifts

    def transform(self, data: Dataset) -> Dataset:
        return with_features(data, self.output, self.scores(data))


class Analysis(NamedTuple):
    model: Components
    matrix: Floats
    """The correlations or covariances."""
    centred: Dataset


class PrincipalComponents(Filter):
    """Replaces the attributes by the uncorrelated combinations of them that vary most.

    Missing values are filled in, labels become indicators, and constant attributes are dropped.
    The class follows the components. Name it with -c, or it is one of the attributes.

    Learnt figures
    --------------
    `fitted.model.eigenvalues` holds the variance of every component. `fitted.model.vectors` has
    a column for each that is kept, and a row for each name in `fitted.model.columns`.

    References
    ----------
    Jolliffe (2002), Principal Component Analysis, second edition.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.filters import PrincipalComponents
    >>> fitted, reduced = PrincipalComponents().fit(wekalike.load_dataset("iris"))
    >>> reduced.x.shape, fitted.model.eigenvalues.round(2).tolist()
    ((150, 2), [2.91, 0.92, 0.15, 0.02])
    """

    handles = Handles.TABULAR | Handles.ANY_CLASS | Handles.UNLABELLED_ROWS

    variance: VarianceCovered = 0.95
    name_terms: NameTerms = 5
    most_components: Annotated[int, Option("-M", "The most components; -1 for any number.")] = -1
    center_only: CenterOnly = False

    def train(self, data: Dataset) -> Components:
        return self.analyse(data).model

    def train_and_filter(self, data: Dataset) -> tuple[Components, Dataset]:
        model, _, centred = self.analyse(data)
        return model, with_features(data, model.output, product(centred.values, model.vectors))

    def analyse(self, data: Dataset) -> Analysis:
        """`train`, with what a report on the analysis needs besides."""
        check_rows(self.display_name(), self.accepted(), data)
        preparation, centred = self._prepare(data)
        matrix = covariances(centred.values)
        values, vectors, names = self.components(matrix, centred.header.names)
        output = features_header(data.header.relation + RELATION_SUFFIX, names, data.header)
        model = Components(
            output=output, preparation=preparation, vectors=vectors, eigenvalues=values
        )
        return Analysis(model, matrix, centred)

    def components(
        self, matrix: Floats, columns: tuple[str, ...]
    ) -> tuple[Floats, Floats, list[str]]:
        """All eigenvalues of these columns' covariances, and the kept vectors with their names."""
        values, vectors = eigenpairs(matrix)
        vectors = np.ascontiguousarray(vectors[:, : self._count(values)])
        return values, vectors, _distinct([self._name(vector, columns) for vector in vectors.T])

    def _prepare(self, data: Dataset) -> tuple[Preparation, Dataset]:
        coding, data = Preparation.fit([ReplaceMissingValues(), NominalToBinary()], data)
        header, (least, greatest) = data.header, column_ranges(data)
        dropped = [at for at in header.feature_indices if not least[at] < greatest[at]]
        if len(dropped) == len(header.features):
            raise DataError("PrincipalComponents needs an attribute that is not constant.")
        dropped += [] if header.class_index is None else [header.class_index]
        steps: list[Filter] = [Remove(columns=range_text(dropped))] if dropped else []
        steps.append(Center() if self.center_only else Standardize())
        scaling, data = Preparation.fit(steps, data)
        return Preparation(steps=coding.steps + scaling.steps), data

    def _count(self, values: Floats) -> int:
        if not values[0] > 0:
            raise DataError("The variances are too small to compute. Scale the attributes up.")
        falling_short = np.cumsum(values) / total(values[::-1]) < self.variance
        count = min(int(falling_short.sum()) + 1, len(values))
        return min(count, self.most_components) if self.most_components > 0 else count

    def _name(self, vector: Floats, columns: tuple[str, ...]) -> str:
        order = weka_order(-np.abs(vector))[: self.name_terms if self.name_terms > 0 else None]
        terms = (
            f"{'+' * (place > 0 and entry >= 0)}{num(entry, 3, width=5)}{columns[column]}"
            for place, (column, entry) in enumerate(zip(order, vector[order].tolist(), strict=True))
        )
        return "".join(terms) + "..." * (len(order) < len(vector))


def _distinct(names: list[str]) -> list[str]:
    """Short names can coincide. A repeat gets the number of its component."""
    firsts = {name: number for number, name in reversed(list(enumerate(names, 1)))}
    return [name if firsts[name] == at else f"{name}_{at}" for at, name in enumerate(names, 1)]
