"""The public API for plugins. Built-in schemes import nothing else of wekalike.

Most schemes need only the names here. The submodules hold what fewer need.
"""

import importlib
from typing import TYPE_CHECKING

from wekalike.arrays import Array, Bools, Floats, Int32s, Ints
from wekalike.data import Attribute, Dataset, Header, Kind, SparseCells
from wekalike.data.conform import Inputs
from wekalike.errors import CapabilityError, DataError, OptionError, warn
from wekalike.java.random import Random
from wekalike.kinds.stemmer import Stemmer
from wekalike.kinds.stopwords import Stopwords
from wekalike.kinds.tokenizer import Tokenizer
from wekalike.learners.capabilities import Handles
from wekalike.learners.classifier import Base, Classifier, Fitted, UpdateableClassifier
from wekalike.learners.filter import Filter, FilterModel, FittedFilter
from wekalike.learners.fitting import Job, fit_many
from wekalike.learners.model import Model
from wekalike.limits import require_memory
from wekalike.options.codecs import FILE, RANGE
from wekalike.options.option import Option, Seed
from wekalike.parallel import parallel_map
from wekalike.progress import report_progress
from wekalike.scheme.base import Scheme, default_scheme
from wekalike.scheme.record import Record

if TYPE_CHECKING:
    from wekalike.kinds.distance_function import DistanceFunction
    from wekalike.kinds.kernel import Kernel
    from wekalike.plugin.selection import AttributeEvaluator, Search, SubsetEvaluator
else:
    _HOMES = {
        "AttributeEvaluator": "plugin.selection",
        "DistanceFunction": "kinds.distance_function",
        "Kernel": "kinds.kernel",
        "Search": "plugin.selection",
        "SubsetEvaluator": "plugin.selection",
    }

    def __getattr__(name: str) -> object:
        """These bases are imported on first use, to keep start-up short."""
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(importlib.import_module(f"wekalike.{_HOMES[name]}"), name)


__all__ = [
    "FILE",
    "RANGE",
    "Array",
    "Attribute",
    "AttributeEvaluator",
    "Base",
    "Bools",
    "CapabilityError",
    "Classifier",
    "DataError",
    "Dataset",
    "DistanceFunction",
    "Filter",
    "FilterModel",
    "Fitted",
    "FittedFilter",
    "Floats",
    "Handles",
    "Header",
    "Inputs",
    "Int32s",
    "Ints",
    "Job",
    "Kernel",
    "Kind",
    "Model",
    "Option",
    "OptionError",
    "Random",
    "Record",
    "Scheme",
    "Search",
    "Seed",
    "SparseCells",
    "Stemmer",
    "Stopwords",
    "SubsetEvaluator",
    "Tokenizer",
    "UpdateableClassifier",
    "default_scheme",
    "fit_many",
    "parallel_map",
    "report_progress",
    "require_memory",
    "warn",
]
