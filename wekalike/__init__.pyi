# Written by `python -m tools.write_stubs`.
# ruff: noqa
# fmt: off

from wekalike import associators as associators
from wekalike import classifiers as classifiers
from wekalike import clusterers as clusterers
from wekalike import distances as distances
from wekalike import evaluators as evaluators
from wekalike import filters as filters
from wekalike import kernels as kernels
from wekalike import neighbour_searches as neighbour_searches
from wekalike import searches as searches
from wekalike import stemmers as stemmers
from wekalike import stopwords as stopwords
from wekalike import tokenizers as tokenizers
from wekalike import plugin as plugin
from wekalike import sklearn as sklearn
from wekalike.checks.runner import check_scheme
from wekalike.clustering.clusterer import Clusterer
from wekalike.clustering.clusterer import FittedClusterer
from wekalike.clustering.evaluation import ClusterEvaluation
from wekalike.data import Attribute
from wekalike.data import Dataset
from wekalike.data import Header
from wekalike.data import Kind
from wekalike.description.description import Description
from wekalike.description.description import describe
from wekalike.errors import CapabilityError
from wekalike.errors import DataError
from wekalike.errors import LimitError
from wekalike.errors import ModelFileError
from wekalike.errors import OptionError
from wekalike.errors import WekalikeError
from wekalike.errors import WekalikeWarning
from wekalike.apps.importance import Explanation
from wekalike.apps.importance import explain
from wekalike.evaluation.runs import cross_validate
from wekalike.evaluation.runs import evaluate
from wekalike.evaluation.runs import evaluate_split
from wekalike.evaluation.statistics import Evaluation
from wekalike.experiment.comparison.comparison import Comparison
from wekalike.experiment.comparison.running import compare
from wekalike.experiment.comparison.running import load_comparison
from wekalike.formats import read_data
from wekalike.formats import write_data
from wekalike.harness.inputs import read_training_data
from wekalike.interop.bundled import dataset_names
from wekalike.interop.bundled import load_dataset
from wekalike.interop.frames import from_pandas
from wekalike.interop.frames import to_pandas
from wekalike.interop.liac import from_liac
from wekalike.interop.liac import to_liac
from wekalike.interop.matrices import from_numpy
from wekalike.interop.matrices import from_scipy
from wekalike.interop.matrices import to_numpy
from wekalike.interop.matrices import to_scipy
from wekalike.parallel import set_threads
from wekalike.roles.inference import infer_roles
from wekalike.roles.options import Roles
from wekalike.scheme.base import Scheme
from wekalike.learners.classifier import Classifier
from wekalike.learners.classifier import Fitted
from wekalike.discovery.dropins import set_plugin_folders
from wekalike.learners.filter import Filter
from wekalike.learners.filter import FittedFilter
from wekalike.selection.evaluators import Evaluator
from wekalike.selection.searches import Search
from wekalike.selection.searches import Selection
from wekalike.store import load_model
from wekalike.store import save_model

__version__: str

__all__ = [
    "Attribute",
    "CapabilityError",
    "Classifier",
    "ClusterEvaluation",
    "Clusterer",
    "Comparison",
    "DataError",
    "Dataset",
    "Description",
    "Evaluation",
    "Evaluator",
    "Explanation",
    "Filter",
    "Fitted",
    "FittedClusterer",
    "FittedFilter",
    "Header",
    "Kind",
    "LimitError",
    "ModelFileError",
    "OptionError",
    "Roles",
    "Scheme",
    "Search",
    "Selection",
    "WekalikeError",
    "WekalikeWarning",
    "check_scheme",
    "compare",
    "cross_validate",
    "dataset_names",
    "describe",
    "evaluate",
    "evaluate_split",
    "explain",
    "from_liac",
    "from_numpy",
    "from_pandas",
    "from_scipy",
    "infer_roles",
    "load_comparison",
    "load_dataset",
    "load_model",
    "read_data",
    "read_training_data",
    "save_model",
    "set_plugin_folders",
    "set_threads",
    "to_liac",
    "to_numpy",
    "to_pandas",
    "to_scipy",
    "write_data",
]
