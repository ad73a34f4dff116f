"""Attribute selection, for evaluators, searches and the schemes that hold them."""

from wekalike.selection.evaluators import (
    Assessment,
    AttributeEvaluator,
    Evaluator,
    FunctionScorer,
    Subset,
    SubsetEvaluator,
    SubsetScorer,
    toggled,
)
from wekalike.selection.searches import Search, SearchResult, Selection

__all__ = [
    "Assessment",
    "AttributeEvaluator",
    "Evaluator",
    "FunctionScorer",
    "Search",
    "SearchResult",
    "Selection",
    "Subset",
    "SubsetEvaluator",
    "SubsetScorer",
    "toggled",
]
