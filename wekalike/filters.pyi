# Written by `python -m tools.write_stubs`.
# ruff: noqa
# fmt: off

from wekalike_plugins.filters.unsupervised.attribute.add import Add
from wekalike_plugins.filters.supervised.attribute.add_classification import AddClassification
from wekalike_plugins.filters.unsupervised.attribute.add_cluster import AddCluster
from wekalike_plugins.filters.unsupervised.attribute.add_expression import AddExpression
from wekalike_plugins.filters.unsupervised.attribute.add_id import AddID
from wekalike_plugins.filters.unsupervised.attribute.add_noise import AddNoise
from wekalike_plugins.filters.unsupervised.attribute.add_values import AddValues
from wekalike_plugins.filters.all_filter import AllFilter
from wekalike_plugins.filters.supervised.attribute.attribute_selection import AttributeSelection
from wekalike_plugins.filters.unsupervised.attribute.center import Center
from wekalike_plugins.filters.unsupervised.attribute.class_assigner import ClassAssigner
from wekalike_plugins.filters.supervised.instance.class_balancer import ClassBalancer
from wekalike_plugins.filters.supervised.attribute.class_order import ClassOrder
from wekalike_plugins.filters.unsupervised.attribute.copy import Copy
from wekalike_plugins.filters.unsupervised.attribute.date_to_numeric import DateToNumeric
from wekalike_plugins.filters.unsupervised.attribute.interquartile_range import InterquartileRange
from wekalike_plugins.filters.unsupervised.attribute.make_indicator import MakeIndicator
from wekalike_plugins.filters.unsupervised.attribute.math_expression import MathExpression
from wekalike_plugins.filters.unsupervised.attribute.merge_infrequent_nominal_values import MergeInfrequentNominalValues
from wekalike_plugins.filters.unsupervised.attribute.merge_many_values import MergeManyValues
from wekalike_plugins.filters.unsupervised.attribute.merge_two_values import MergeTwoValues
from wekalike_plugins.filters.multi_filter import MultiFilter
from wekalike_plugins.filters.unsupervised.attribute.nominal_to_string import NominalToString
from wekalike_plugins.filters.unsupervised.instance.non_sparse_to_sparse import NonSparseToSparse
from wekalike_plugins.filters.unsupervised.attribute.normalize import Normalize
from wekalike_plugins.filters.unsupervised.attribute.numeric_cleaner import NumericCleaner
from wekalike_plugins.filters.unsupervised.attribute.numeric_to_binary import NumericToBinary
from wekalike_plugins.filters.unsupervised.attribute.numeric_to_nominal import NumericToNominal
from wekalike_plugins.filters.unsupervised.attribute.numeric_transform import NumericTransform
from wekalike_plugins.filters.unsupervised.attribute.ordinal_to_numeric import OrdinalToNumeric
from wekalike_plugins.filters.unsupervised.attribute.pki_discretize import PKIDiscretize
from wekalike_plugins.filters.unsupervised.attribute.principal_components import PrincipalComponents
from wekalike_plugins.filters.unsupervised.attribute.random_projection import RandomProjection
from wekalike_plugins.filters.unsupervised.attribute.random_subset import RandomSubset
from wekalike_plugins.filters.unsupervised.instance.randomize import Randomize
from wekalike_plugins.filters.unsupervised.attribute.remove import Remove
from wekalike_plugins.filters.unsupervised.attribute.remove_by_name import RemoveByName
from wekalike_plugins.filters.unsupervised.instance.remove_duplicates import RemoveDuplicates
from wekalike_plugins.filters.unsupervised.instance.remove_folds import RemoveFolds
from wekalike_plugins.filters.unsupervised.instance.remove_misclassified import RemoveMisclassified
from wekalike_plugins.filters.unsupervised.instance.remove_percentage import RemovePercentage
from wekalike_plugins.filters.unsupervised.instance.remove_range import RemoveRange
from wekalike_plugins.filters.unsupervised.attribute.remove_type import RemoveType
from wekalike_plugins.filters.unsupervised.attribute.remove_useless import RemoveUseless
from wekalike_plugins.filters.unsupervised.instance.remove_with_values import RemoveWithValues
from wekalike_plugins.filters.unsupervised.attribute.rename_attribute import RenameAttribute
from wekalike_plugins.filters.unsupervised.attribute.rename_nominal_values import RenameNominalValues
from wekalike_plugins.filters.rename_relation import RenameRelation
from wekalike_plugins.filters.unsupervised.attribute.reorder import Reorder
from wekalike_plugins.filters.unsupervised.attribute.replace_missing_values import ReplaceMissingValues
from wekalike_plugins.filters.unsupervised.attribute.replace_missing_with_user_constant import ReplaceMissingWithUserConstant
from wekalike_plugins.filters.unsupervised.instance.reservoir_sample import ReservoirSample
from wekalike_plugins.filters.supervised.instance.smote import SMOTE
from wekalike_plugins.filters.unsupervised.attribute.sort_labels import SortLabels
from wekalike_plugins.filters.unsupervised.instance.sparse_to_non_sparse import SparseToNonSparse
from wekalike_plugins.filters.supervised.instance.spread_subsample import SpreadSubsample
from wekalike_plugins.filters.unsupervised.attribute.standardize import Standardize
from wekalike_plugins.filters.supervised.instance.stratified_remove_folds import StratifiedRemoveFolds
from wekalike_plugins.filters.unsupervised.attribute.string_to_nominal import StringToNominal
from wekalike_plugins.filters.unsupervised.attribute.string_to_word_vector import StringToWordVector
from wekalike_plugins.filters.unsupervised.instance.subset_by_expression import SubsetByExpression
from wekalike_plugins.filters.supervised.attribute.discretize import Discretize as SupervisedDiscretize
from wekalike_plugins.filters.supervised.attribute.nominal_to_binary import NominalToBinary as SupervisedNominalToBinary
from wekalike_plugins.filters.supervised.instance.resample import Resample as SupervisedResample
from wekalike_plugins.filters.unsupervised.attribute.discretize import Discretize as UnsupervisedDiscretize
from wekalike_plugins.filters.unsupervised.attribute.nominal_to_binary import NominalToBinary as UnsupervisedNominalToBinary
from wekalike_plugins.filters.unsupervised.instance.resample import Resample as UnsupervisedResample

__all__ = [
    "Add",
    "AddClassification",
    "AddCluster",
    "AddExpression",
    "AddID",
    "AddNoise",
    "AddValues",
    "AllFilter",
    "AttributeSelection",
    "Center",
    "ClassAssigner",
    "ClassBalancer",
    "ClassOrder",
    "Copy",
    "DateToNumeric",
    "InterquartileRange",
    "MakeIndicator",
    "MathExpression",
    "MergeInfrequentNominalValues",
    "MergeManyValues",
    "MergeTwoValues",
    "MultiFilter",
    "NominalToString",
    "NonSparseToSparse",
    "Normalize",
    "NumericCleaner",
    "NumericToBinary",
    "NumericToNominal",
    "NumericTransform",
    "OrdinalToNumeric",
    "PKIDiscretize",
    "PrincipalComponents",
    "RandomProjection",
    "RandomSubset",
    "Randomize",
    "Remove",
    "RemoveByName",
    "RemoveDuplicates",
    "RemoveFolds",
    "RemoveMisclassified",
    "RemovePercentage",
    "RemoveRange",
    "RemoveType",
    "RemoveUseless",
    "RemoveWithValues",
    "RenameAttribute",
    "RenameNominalValues",
    "RenameRelation",
    "Reorder",
    "ReplaceMissingValues",
    "ReplaceMissingWithUserConstant",
    "ReservoirSample",
    "SMOTE",
    "SortLabels",
    "SparseToNonSparse",
    "SpreadSubsample",
    "Standardize",
    "StratifiedRemoveFolds",
    "StringToNominal",
    "StringToWordVector",
    "SubsetByExpression",
    "SupervisedDiscretize",
    "SupervisedNominalToBinary",
    "SupervisedResample",
    "UnsupervisedDiscretize",
    "UnsupervisedNominalToBinary",
    "UnsupervisedResample",
]
