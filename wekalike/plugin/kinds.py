"""What a new kind of scheme is made of."""

from wekalike.checks.check import Check, expect
from wekalike.checks.subject import Result, Subject
from wekalike.kinds.learner import LearnerKind
from wekalike.kinds.neighbour_search import NeighbourIndex, Neighbours, NeighbourSearch
from wekalike.learners.capabilities import WAIVABLE, check_features, check_rows
from wekalike.learners.learner import FittedScheme, Learner, Learnt
from wekalike.scheme.general import GeneralOptions
from wekalike.scheme.kind import SchemeKind, kind_of
from wekalike.scheme.parsing import take_values

__all__ = [
    "WAIVABLE",
    "Check",
    "FittedScheme",
    "GeneralOptions",
    "Learner",
    "LearnerKind",
    "Learnt",
    "NeighbourIndex",
    "NeighbourSearch",
    "Neighbours",
    "Result",
    "SchemeKind",
    "Subject",
    "check_features",
    "check_rows",
    "expect",
    "kind_of",
    "take_values",
]
