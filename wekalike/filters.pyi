# Written by `python -m tools.write_stubs`.
# ruff: noqa
# fmt: off

from wekalike_plugins.filters.supervised.attribute.add_classification import AddClassification
from wekalike_plugins.filters.unsupervised.attribute.add_id import AddID
from wekalike_plugins.filters.all_filter import AllFilter
from wekalike_plugins.filters.supervised.attribute.attribute_selection import AttributeSelection
from wekalike_plugins.filters.supervised.instance.class_balancer import ClassBalancer
from wekalike_plugins.filters.multi_filter import MultiFilter
from wekalike_plugins.filters.unsupervised.attribute.nominal_to_string import NominalToString
from wekalike_plugins.filters.unsupervised.instance.non_sparse_to_sparse import NonSparseToSparse
from wekalike_plugins.filters.unsupervised.attribute.normalize import Normalize
from wekalike_plugins.filters.unsupervised.attribute.numeric_to_nominal import NumericToNominal
from wekalike_plugins.filters.unsupervised.instance.randomize import Randomize
from wekalike_plugins.filters.unsupervised.attribute.remove import Remove
from wekalike_plugins.filters.unsupervised.instance.remove_folds import RemoveFolds
from wekalike_plugins.filters.unsupervised.instance.remove_percentage import RemovePercentage
from wekalike_plugins.filters.unsupervised.instance.remove_range import RemoveRange
from wekalike_plugins.filters.unsupervised.attribute.remove_type import RemoveType
from wekalike_plugins.filters.unsupervised.attribute.remove_useless import RemoveUseless
from wekalike_plugins.filters.unsupervised.instance.remove_with_values import RemoveWithValues
from wekalike_plugins.filters.unsupervised.attribute.reorder import Reorder
from wekalike_plugins.filters.unsupervised.attribute.replace_missing_values import ReplaceMissingValues
from wekalike_plugins.filters.unsupervised.instance.sparse_to_non_sparse import SparseToNonSparse
from wekalike_plugins.filters.supervised.instance.spread_subsample import SpreadSubsample
from wekalike_plugins.filters.unsupervised.attribute.standardize import Standardize
from wekalike_plugins.filters.supervised.instance.stratified_remove_folds import StratifiedRemoveFolds
from wekalike_plugins.filters.unsupervised.attribute.string_to_nominal import StringToNominal
from wekalike_plugins.filters.unsupervised.attribute.string_to_word_vector import StringToWordVector
from wekalike_plugins.filters.supervised.attribute.discretize import Discretize as SupervisedDiscretize
from wekalike_plugins.filters.supervised.attribute.nominal_to_binary import NominalToBinary as SupervisedNominalToBinary
from wekalike_plugins.filters.supervised.instance.resample import Resample as SupervisedResample
from wekalike_plugins.filters.unsupervised.attribute.discretize import Discretize as UnsupervisedDiscretize
from wekalike_plugins.filters.unsupervised.attribute.nominal_to_binary import NominalToBinary as UnsupervisedNominalToBinary
from wekalike_plugins.filters.unsupervised.instance.resample import Resample as UnsupervisedResample

__all__ = [
    "AddClassification",
    "AddID",
    "AllFilter",
    "AttributeSelection",
    "ClassBalancer",
    "MultiFilter",
    "NominalToString",
    "NonSparseToSparse",
    "Normalize",
    "NumericToNominal",
    "Randomize",
    "Remove",
    "RemoveFolds",
    "RemovePercentage",
    "RemoveRange",
    "RemoveType",
    "RemoveUseless",
    "RemoveWithValues",
    "Reorder",
    "ReplaceMissingValues",
    "SparseToNonSparse",
    "SpreadSubsample",
    "Standardize",
    "StratifiedRemoveFolds",
    "StringToNominal",
    "StringToWordVector",
    "SupervisedDiscretize",
    "SupervisedNominalToBinary",
    "SupervisedResample",
    "UnsupervisedDiscretize",
    "UnsupervisedNominalToBinary",
    "UnsupervisedResample",
]
