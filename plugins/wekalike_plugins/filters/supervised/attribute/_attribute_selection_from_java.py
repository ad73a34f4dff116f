"""An AttributeSelection that WEKA saved."""

from wekalike.plugin import FittedFilter, Header
from wekalike.plugin.from_java import JavaObject, options_of
from wekalike.plugin.selection import Evaluator, Search
from wekalike_plugins.attribute_selection.best_first import BestFirst
from wekalike_plugins.attribute_selection.cfs_subset_eval import CfsSubsetEval
from wekalike_plugins.attribute_selection.correlation_attribute_eval import CorrelationAttributeEval
from wekalike_plugins.attribute_selection.gain_ratio_attribute_eval import GainRatioAttributeEval
from wekalike_plugins.attribute_selection.greedy_stepwise import GreedyStepwise
from wekalike_plugins.attribute_selection.info_gain_attribute_eval import InfoGainAttributeEval
from wekalike_plugins.attribute_selection.one_r_attribute_eval import OneRAttributeEval
from wekalike_plugins.attribute_selection.ranker import Ranker
from wekalike_plugins.attribute_selection.relief_f_attribute_eval import ReliefFAttributeEval
from wekalike_plugins.attribute_selection.symmetrical_uncert_attribute_eval import (
    SymmetricalUncertAttributeEval,
)
from wekalike_plugins.common.from_java import fitted_filter, part_of, selected_columns
from wekalike_plugins.filters.supervised.attribute.attribute_selection import (
    AttributeSelection,
    SelectedColumns,
)

_CUT_OFF = {"threshold": "m_threshold", "count": "m_numToSelect"}
_SEARCHES: dict[type[Search], dict[str, str]] = {
    BestFirst: {
        "direction": "m_searchDirection",
        "patience": "m_maxStale",
        "cache_size": "m_cacheSize",
    },
    GreedyStepwise: {
        "backward": "m_backward",
        "conservative": "m_conservativeSelection",
        "ranks": "m_rankingRequested",
        "slots": "m_poolSize",
        **_CUT_OFF,
    },
    Ranker: _CUT_OFF,
}
_EVALUATORS: dict[type[Evaluator], dict[str, str]] = {
    CfsSubsetEval: {
        "separate_missing": "m_missingSeparate",
        "precompute": "m_preComputeCorrelationMatrix",
        "pool_size": "m_poolSize",
        "threads": "m_numThreads",
    },
    CorrelationAttributeEval: {"detailed": "m_detailedOutput"},
    GainRatioAttributeEval: {},
    InfoGainAttributeEval: {"binarize": "m_Binarize"},
    OneRAttributeEval: {
        "on_training": "m_evalUsingTrainingData",
        "fold_seed": "m_randomSeed",
        "folds": "m_folds",
        "min_bucket": "m_minBucketSize",
    },
    ReliefFAttributeEval: {
        "by_distance": "m_weightByDistance",
        "samples": "m_sampleM",
        "sample_seed": "m_seed",
        "neighbours": "m_Knn",
    },
    SymmetricalUncertAttributeEval: {},
}
_OPPOSITES = {"separate_missing": "m_missing_merge", "no_local": "m_locallyPredictive"}


def convert(saved: JavaObject, header: Header | None) -> FittedFilter:

    search = _search(saved["m_ASSearch"])
    scheme = AttributeSelection(
        **options_of(saved), evaluator=_evaluator(saved["m_ASEvaluator"]), search=search
    )
    model = SelectedColumns(columns=tuple(selected_columns(saved)), search=search)
    return fitted_filter(saved, scheme, model)


def _search(saved: JavaObject) -> Search:
    """After training, WEKA lists the attributes to start from one by one."""
    starting = saved.get("m_starting")
    listed = "" if starting is None else ",".join(str(column + 1) for column in starting)
    keyword = "ignored" if saved.name == Ranker.full_name() else "start"
    return part_of(saved, _SEARCHES, **{keyword: listed})


def _evaluator(saved: JavaObject) -> Evaluator:
    more = {keyword: not saved[field] for keyword, field in _OPPOSITES.items() if field in saved}
    if saved.get("m_weightByDistance"):
        more["sigma"] = saved["m_sigma"]
    return part_of(saved, _EVALUATORS, **more)
