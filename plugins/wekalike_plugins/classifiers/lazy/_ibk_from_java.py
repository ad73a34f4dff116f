"""An IBk that WEKA saved."""

from typing import Any

from wekalike.plugin import DistanceFunction, Fitted, Header
from wekalike.plugin.from_java import JavaObject, dataset_of, options_of
from wekalike.plugin.kinds import NeighbourSearch
from wekalike_plugins.classifiers.lazy.ibk import IBk, NeighbourModel
from wekalike_plugins.common.from_java import part_of, range_of
from wekalike_plugins.core.chebyshev_distance import ChebyshevDistance
from wekalike_plugins.core.euclidean_distance import EuclideanDistance
from wekalike_plugins.core.manhattan_distance import ManhattanDistance
from wekalike_plugins.core.minkowski_distance import MinkowskiDistance
from wekalike_plugins.core.neighboursearch.kd_tree import KDTree
from wekalike_plugins.core.neighboursearch.linear_nn_search import LinearNNSearch

_WEIGHTINGS = {1: "equal", 2: "inverse", 4: "similarity"}
_NORM = {"unscaled": "m_DontNormalize"}
_DISTANCES: dict[type[DistanceFunction], dict[str, str]] = {
    ChebyshevDistance: _NORM,
    EuclideanDistance: _NORM,
    ManhattanDistance: _NORM,
    MinkowskiDistance: {"order": "m_Order", **_NORM},
}
_SEARCHES: dict[type[NeighbourSearch], dict[str, str]] = {
    KDTree: {
        "least_width": "m_MinBoxRelWidth",
        "leaf_size": "m_MaxInstInLeaf",
        "relative_widths": "m_NormalizeNodeWidth",
    },
    LinearNNSearch: {
        "measure_performance": "m_MeasurePerformance",
        "skip_identical": "m_SkipIdentical",
    },
}


def convert(saved: JavaObject, header: Header | None) -> Fitted:
    weighting = _WEIGHTINGS[saved["m_DistanceWeighting"]]
    scheme = IBk(
        **options_of(
            saved,
            neighbours="m_kNNUpper",
            window="m_WindowSize",
            tune="m_CrossValidate",
            squared_error="m_MeanSquared",
        ),
        inverse_weighting=weighting == "inverse",
        similarity_weighting=weighting == "similarity",
        search=_search(saved["m_NNSearch"]),
    )
    rows = dataset_of(saved["m_Train"])
    is_settled = saved["m_kNNValid"] or not scheme.tune
    model = NeighbourModel(
        rows=rows,
        search=scheme.search,
        neighbours=saved["m_kNN"] if is_settled else scheme.neighbours,
        weighting=weighting,
        window=scheme.window,
        is_tuned=scheme.tune,
    )
    if not is_settled and len(rows):
        # WEKA puts off the choice of k until the model is used. It runs a kernel on the rows.
        model.validate(rows.header)
        model = model.tuned(scheme.squared_error)
    return Fitted(scheme=scheme, header=rows.header, model=model)


def _search(saved: JavaObject) -> NeighbourSearch:
    distance = saved["m_DistanceFunction"]
    compared = distance["m_AttributeIndices"]
    more: dict[str, Any] = {
        "distance": part_of(
            distance, _DISTANCES, attributes=range_of(compared), invert=compared["m_Invert"]
        )
    }
    if saved.name == KDTree.full_name():
        more["splitter"] = saved["m_Splitter"].name
    return part_of(saved, _SEARCHES, **more)
