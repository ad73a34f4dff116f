"""Clusterers, and what fitting one gives."""

from collections.abc import Hashable
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, ClassVar, Self

import numpy as np

from wekalike.arrays import Floats, Ints
from wekalike.clustering.evaluation import ClusterEvaluation
from wekalike.clustering.model import ClusterModel, Dendrogram
from wekalike.data import Attribute, Dataset, Header
from wekalike.data.conform import Inputs
from wekalike.errors import DataError, OptionError
from wekalike.learners.learner import FittedScheme, Learner
from wekalike.options.option import Debug, Option, SkipChecks
from wekalike.roles.encoding import Encoding, learn_encoding
from wekalike.roles.options import Roles

if TYPE_CHECKING:
    import pandas as pd

    from wekalike.interop.rows import RowReader, Rows


class Clusterer(Learner):
    """Finds groups of similar rows. Subclasses set `handles` and write `train`."""

    supervised: ClassVar[bool] = False

    debug: Debug = False
    skip_checks: SkipChecks = False

    def train(self, data: Dataset) -> ClusterModel:
        """Learn from data that has passed the checks, and has no class. Callers use `fit`."""
        raise NotImplementedError(f"{type(self).__name__} must define train(data).")

    def fit(
        self,
        data: "Dataset | pd.DataFrame | Floats",
        target: Hashable | None = None,
        roles: Roles | None = None,
    ) -> "FittedClusterer":
        """Check a data set, a frame or an array, and cluster its rows.

        The column `target`, or else a data set's own class, is left out.
        """
        data = _as_dataset(data, target)
        if roles is not None and roles.are_given:
            from wekalike.roles.applying import apply_roles

            data = apply_roles(data, roles)
        data = without_class(data)
        if not data.header.needs_encoding:
            return self._fit_as_given(data)
        encoding, encoded = learn_encoding(data)
        model = EncodedClusters(encoding=encoding, base=self._fit_as_given(encoded))
        return FittedClusterer(scheme=self, header=data.header, model=model)

    def row_by_row(self) -> Self:
        """The scheme that the command line trains, unless -force-batch-training is given."""
        return self

    def _fit_as_given(self, data: Dataset) -> "FittedClusterer":
        data = self.admit(data)
        if not data.header.attributes:
            raise DataError(f"{self.display_name()} has no attribute left to cluster by.")
        return FittedClusterer(scheme=self, header=data.header, model=self.train(data))


BaseClusterer = Annotated[
    Clusterer, Option("-W", "The base clusterer; its own options follow --.", takes_tail=True)
]


def without_class(data: Dataset) -> Dataset:
    return data if data.header.class_index is None else data.select(data.header.feature_indices)


def _as_dataset(data: "Dataset | pd.DataFrame | Floats", target: Hashable | None) -> Dataset:
    if hasattr(data, "iloc"):
        from wekalike.interop.frames import from_pandas

        return from_pandas(data, target)  # type: ignore[arg-type]
    if not isinstance(data, Dataset):
        from wekalike.interop.matrices import from_numpy

        data = from_numpy(data)
    if target is None:
        return data
    return data.with_class(target if isinstance(target, int) else str(target))


class FittedClusterer(FittedScheme):
    """A clusterer's options, the header that it learnt from, and its model.

    New rows may be a data set, a frame, a dict, a list of dicts or an array.
    """

    scheme: Clusterer
    header: Header
    model: ClusterModel

    def __str__(self) -> str:
        return self.describe()

    def _repr_html_(self) -> str:
        from wekalike.markup.notebook import model_html

        graph = None if self.model.dendrogram() else self.model.graph(self.header)
        return model_html(str(self.scheme), self.describe(), graph)

    @property
    def cluster_count(self) -> int:
        return self.model.cluster_count

    @property
    def trained_scheme(self) -> Clusterer:
        is_encoded = isinstance(self.model, EncodedClusters)
        return self.scheme if is_encoded else self.scheme.as_trained(self.model)

    def predict(self, data: "Rows") -> Ints:
        """The cluster of each row, from 0; -1 if it has none."""
        rows = self._conformed(data)
        return self.model.assign(rows) if len(rows) else np.empty(0, dtype=np.intp)

    def training_clusters(self, data: "Rows") -> Ints:
        """`predict` for the very rows that were learnt from, which a hierarchy need not search."""
        return self.model.training_clusters(self._conformed(data))

    def distribution(self, data: "Rows") -> Floats:
        """Each row's membership in each cluster."""
        rows = self._conformed(data)
        return self.model.distribution(rows) if len(rows) else np.empty((0, self.cluster_count))

    def log_densities(self, data: "Rows") -> Floats | None:
        """The natural logarithm of the density at each row; None if the model has no density."""
        return self.model.log_densities(self._conformed(data))

    def assignments(self, data: "Rows") -> "pd.DataFrame":
        """A frame of `columns`, under the index of the rows if they are a frame."""
        import pandas as pd

        index = data.index if isinstance(data, pd.DataFrame) else None
        return pd.DataFrame(self.columns(data), index=index)

    def columns(self, data: "Rows") -> dict[str, Ints | Floats]:
        """Each row's cluster and, if the model has a density, its memberships and log density."""
        rows = self._conformed(data)
        columns: dict[str, Ints | Floats] = {"cluster": self.predict(rows)}
        if (densities := self.log_densities(rows)) is not None:
            shares = enumerate(self.distribution(rows).T)
            columns |= {f"probability_{cluster}": cells for cluster, cells in shares}
            columns["log_density"] = densities
        return columns

    def evaluate(self, data: "Rows", target: Hashable | None = None) -> ClusterEvaluation:
        """Count the rows by cluster, and compare them with `target` or a data set's own class."""
        rows = data if target is None else _as_dataset(data, target)  # type: ignore[arg-type]
        conformed = self._conformed(rows)
        labelled = rows if isinstance(rows, Dataset) else None
        return ClusterEvaluation.of(
            self.predict(conformed), self.cluster_count, self.log_densities(conformed), labelled
        )

    def centres(self) -> Floats:
        """A row for each cluster, in which a label is its index."""
        return self._centres().values

    def centres_frame(self) -> "pd.DataFrame":
        """The centres, with the attributes' names and labels."""
        from wekalike.interop.frames import to_pandas

        return to_pandas(self._centres()).rename_axis("cluster")

    def linkage(self) -> Floats:
        """The hierarchy of the training rows, as `scipy.cluster.hierarchy` takes it."""
        if (dendrogram := self.model.dendrogram()) is None:
            raise OptionError(f"{self.scheme.display_name()} has no hierarchy of rows.")
        return dendrogram.linkage

    def describe(self) -> str:
        return self.model.describe(self.header)

    def measures(self) -> dict[str, float]:
        """The number of `Clusters`, and the learnt figures that the scheme's docstring names."""
        return {"Clusters": self.cluster_count, **self.model.measures(self.header)}

    def graph(self) -> str:
        if (graph := self.model.graph(self.header)) is None:
            raise OptionError(f"{self.scheme.display_name()} has no graph.")
        return graph

    @cached_property
    def inputs(self) -> Inputs:
        """What the model asks of new rows. The readers expect a class, so the cluster is one."""
        from wekalike.interop.columns import unused_name

        header = self.header
        attributes = (*header.attributes, Attribute(unused_name("cluster", header.names)))
        with_cluster = Header(header.relation, attributes, len(header.attributes))
        return replace(self.model.inputs(header), header=with_cluster).without_class()

    @cached_property
    def _row_reader(self) -> "RowReader":
        from wekalike.interop.rows import RowReader

        return RowReader(self.inputs)

    def _conformed(self, data: "Rows") -> Dataset:
        if not isinstance(data, Dataset):
            return without_class(self._row_reader.read(data))
        if data.header.features == self.header.attributes:
            return without_class(data)
        return without_class(self.inputs.conform(data))

    def _centres(self) -> Dataset:
        if (centres := self.model.centres(self.header)) is None:
            raise OptionError(f"{self.scheme.display_name()} has no centres. SimpleKMeans has.")
        return centres


class WrappedClusters(ClusterModel):
    """The model of a clusterer that wraps another, which gets the rows from `prepared`."""

    base: FittedClusterer

    def prepared(self, data: Dataset) -> Dataset:
        raise NotImplementedError(f"{type(self).__name__} must define prepared(data).")

    @property
    def cluster_count(self) -> int:
        return self.base.cluster_count

    def assign(self, data: Dataset) -> Ints:
        return self.base.predict(self.prepared(data))

    def distribution(self, data: Dataset) -> Floats:
        return self.base.distribution(self.prepared(data))

    def dendrogram(self) -> Dendrogram | None:
        return self.base.model.dendrogram()

    def centres(self, header: Header) -> Dataset | None:
        return self.base.model.centres(self.base.header)

    def describe(self, header: Header) -> str:
        return self.base.describe()

    def graph(self, header: Header) -> str | None:
        return self.base.model.graph(self.base.header)

    def measures(self, header: Header) -> dict[str, float]:
        return self.base.measures()


class EncodedClusters(WrappedClusters):
    """Clusters of rows whose columns have roles."""

    encoding: Encoding

    def prepared(self, data: Dataset) -> Dataset:
        return self.encoding.transform(data)

    def training_clusters(self, data: Dataset) -> Ints:
        return self.base.training_clusters(self.prepared(data))

    def log_densities(self, data: Dataset) -> Floats | None:
        return self.base.log_densities(self.prepared(data))

    def inputs(self, header: Header) -> Inputs:
        return self.encoding.inputs(header)

    def validate(self, header: Header) -> None:
        self.encoding.validate(header)
