"""The public API for plugins. Built-in schemes import nothing else of wekalike.

Most schemes need only the names here. The submodules hold what fewer need.
"""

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

__all__ = [
    "FILE",
    "RANGE",
    "Array",
    "Attribute",
    "Base",
    "Bools",
    "CapabilityError",
    "Classifier",
    "DataError",
    "Dataset",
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
    "Kind",
    "Model",
    "Option",
    "OptionError",
    "Random",
    "Record",
    "Scheme",
    "Seed",
    "SparseCells",
    "Stemmer",
    "Stopwords",
    "Tokenizer",
    "UpdateableClassifier",
    "default_scheme",
    "fit_many",
    "parallel_map",
    "report_progress",
    "require_memory",
    "warn",
]
