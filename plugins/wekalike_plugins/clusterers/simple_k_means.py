"""k-means."""

from typing import Annotated, Literal, Self

import numpy as np

from wekalike.plugin import (
    Dataset,
    DistanceFunction,
    Floats,
    Handles,
    Header,
    Inputs,
    Ints,
    Option,
    OptionError,
    Random,
    Seed,
    default_scheme,
)
from wekalike.plugin.clustering import Clusterer, ClusterModel
from wekalike.plugin.data import weighted_row_text
from wekalike.plugin.ensembles import Slots
from wekalike.plugin.java import java_text
from wekalike_plugins.clusterers._columns import check_shape, filled, learn_fills, training_cells
from wekalike_plugins.clusterers._figures import magnitudes
from wekalike_plugins.clusterers._k_means import KMeans
from wekalike_plugins.clusterers._k_means_text import CentreTable
from wekalike_plugins.clusterers._space import Space, is_compiled
from wekalike_plugins.clusterers.farthest_first import FarthestFirst

_START_NAMES = {0: "random", 1: "k-means++", 3: "farthest first"}
_FOR_CANOPIES = "Accepted for WEKA's scripts; it concerns canopies, which wekalike lacks."
_LEAST_PRINTED = 5e-7


class KMeansModel(ClusterModel):
    space: Space
    fills: Floats | None
    table: CentreTable
    rounds: int
    error: float | None
    start_name: str
    starts: tuple[str, ...]

    @property
    def cluster_count(self) -> int:
        return len(self.table.sizes)

    def assign(self, data: Dataset) -> Ints:
        return self.space.nearest(data, self.fills, self.table.centres[1:])

    def centres(self, header: Header) -> Dataset:
        return Dataset(header, self.table.centres[1:])

    def measures(self, header: Header) -> dict[str, float]:
        return {"Iterations": self.rounds} | ({} if self.error is None else {"Error": self.error})

    def inputs(self, header: Header) -> Inputs:
        return Inputs.using(header, self.space.columns.tolist())

    def describe(self, header: Header) -> str:
        text = f"\nkMeans\n======\n\nNumber of iterations: {self.rounds}"
        if self.error is not None:
            name = "Sum of within cluster distances"
            if self.space.squares:
                name = "Within cluster sum of squared errors"
            text += f"\n{name}: {java_text(self.error)}"
        text += f"\n\nInitial starting points ({self.start_name}):\n\n"
        text += "".join(f"Cluster {number}: {row}\n" for number, row in enumerate(self.starts))
        if self.fills is not None:
            text += "\nMissing values globally replaced with mean/mode"
        return f"{text}\n\nFinal cluster centroids:\n{self.table.text(header)}\n\n"

    def validate(self, header: Header) -> None:
        self.space.validate(header)
        self.table.validate(header)
        check_shape((len(header.attributes),), self.fills)


class SimpleKMeans(Clusterer):
    """Moves k centres to the means of their nearest rows, until no row changes its cluster.

    Numbers are scaled to their ranges, and the centre of labels is the most frequent one. With
    the Manhattan distance, the centre of numbers is their weighted median. A cluster that loses
    all its rows vanishes.

    Learnt figures
    --------------
    `fitted.centres()` has a row per cluster. `fitted.measures()` has `Clusters`, `Iterations`,
    and `Error`, the sum of squared distances within the clusters.

    References
    ----------
    S. Lloyd (1982). Least squares quantization in PCM. IEEE Transactions on Information Theory 28.

    D. Arthur and S. Vassilvitskii (2007). k-means++: the advantages of careful seeding. SODA.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.clusterers import SimpleKMeans
    >>> iris = wekalike.load_dataset("iris")
    >>> SimpleKMeans(clusters=3).fit(iris).evaluate(iris).sizes.tolist()
    [61, 50, 39]
    """

    handles = Handles.TABULAR & ~Handles.DATE_ATTRIBUTES | Handles.WEIGHTS

    start: Annotated[
        Literal[0, 1, 3],
        Option("-init", "The first centres: 0 random rows, 1 k-means++, 3 farthest first."),
    ] = 0
    max_candidates: Annotated[int, Option("-max-candidates", _FOR_CANOPIES)] = 100
    periodic_pruning: Annotated[int, Option("-periodic-pruning", _FOR_CANOPIES)] = 10000
    min_density: Annotated[float, Option("-min-density", _FOR_CANOPIES)] = 2.0
    t1: Annotated[float, Option("-t1", _FOR_CANOPIES)] = -1.25
    t2: Annotated[float, Option("-t2", _FOR_CANOPIES)] = -1.0
    show_spread: Annotated[bool, Option("-V", "Print deviations and label counts too.")] = False
    keep_missing: Annotated[bool, Option("-M", "Do not fill in missing values.")] = False
    clusters: Annotated[int, Option("-N", "Number of clusters.", min=1)] = 2
    distance: Annotated[
        DistanceFunction, Option("-A", "EuclideanDistance or ManhattanDistance, with its options.")
    ] = default_scheme("weka.core.EuclideanDistance")
    iterations: Annotated[int, Option("-I", "The most rounds.", min=1)] = 500
    keep_order: Annotated[bool, Option("-O", "Add up the rows in their given order.")] = False
    skip_error: Annotated[bool, Option("-fast", "Do not work out the error.")] = False
    slots: Slots = 1
    seed: Seed = 10

    def __post_init__(self) -> None:
        if not is_compiled(self.distance):
            raise OptionError(
                "SimpleKMeans has centres only for EuclideanDistance and ManhattanDistance. "
                f"HierarchicalClusterer takes {type(self.distance).__name__}."
            )

    def train(self, data: Dataset) -> KMeansModel:
        cells = training_cells(data)
        fills = None if self.keep_missing else learn_fills(data)
        rows = KMeans(self.distance, data.header, filled(cells, fills), data.weights)
        chosen, order, starts = self._starts(data, rows)
        found, whole = rows.run(starts, order, self.iterations), rows.whole()
        deviations = counts = None
        if self.show_spread:
            deviations = np.vstack([rows.deviations(whole), rows.deviations(found)])
            counts = np.vstack([whole.counts, found.counts])
        table = CentreTable(
            centres=np.vstack([whole.centres, found.centres]),
            sizes=found.sizes,
            magnitudes=magnitudes(cells),
            deviations=deviations,
            counts=counts,
        )
        return KMeansModel(
            space=rows.space,
            fills=fills,
            table=table,
            rounds=found.rounds,
            error=None if self.skip_error else rows.error(found),
            start_name=_START_NAMES[self.start],
            starts=_row_texts(data.take(chosen), starts, table.magnitudes),
        )

    def as_trained(self, model: KMeansModel) -> Self:
        return self.replace(clusters=model.cluster_count)

    def _starts(self, data: Dataset, rows: KMeans) -> tuple[list[int], Ints, Floats]:
        """The first centres' rows, the order in which to add up all rows, and those centres."""
        order = rows.file_order
        if self.start == 3:
            farthest = FarthestFirst(clusters=self.clusters).train(data)
            return farthest.rows.tolist(), order, farthest.cells
        if self.start == 1:
            chosen = rows.spread_starts(self.clusters, Random(self.seed))
        else:
            chosen, shuffled = rows.random_starts(self.clusters, Random(self.seed))
            order = order if self.keep_order else shuffled
        return chosen, order, rows.cells[chosen]


def _row_texts(rows: Dataset, cells: Floats, sizes: Floats) -> tuple[str, ...]:
    shown = Dataset(rows.header, cells, rows.weights, sparse_rows=rows.sparse_rows)
    decimals = None if ((sizes > 0) & (sizes < _LEAST_PRINTED)).any() else 6
    return tuple(weighted_row_text(shown, row, decimals) for row in range(len(shown)))
