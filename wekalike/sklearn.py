"""Any scheme as a scikit-learn estimator: `WekaClassifier("LMT")`, `WekaRegressor(REPTree())`."""
# ruff: noqa: N803  (scikit-learn passes the table as `X`)

import contextlib
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Generic, Self, TypeAlias, TypeVar

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.utils import Tags, check_random_state
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import (
    check_array,
    check_consistent_length,
    check_is_fitted,
    column_or_1d,
    validate_data,
)

from wekalike.arrays import Array, Floats
from wekalike.clustering.clusterer import Clusterer
from wekalike.data import Attribute, Dataset, Header
from wekalike.errors import DataError, OptionError, WekalikeError, did_you_mean
from wekalike.evaluation.priors import class_priors
from wekalike.interop.columns import checked_weights, nominal_attribute, nominal_cells, unused_name
from wekalike.interop.frames import frame_header, from_pandas, holds_text
from wekalike.interop.matrices import from_numpy, from_scipy, matrix_header
from wekalike.interop.rows import FEW_ROWS
from wekalike.learners.capabilities import Handles
from wekalike.learners.classifier import Classifier, Fitted
from wekalike.learners.learner import Learner
from wekalike.scheme.base import Scheme

if TYPE_CHECKING:  # scikit-learn has no type annotations, and strict typing forbids an Any base.

    class BaseEstimator:
        def get_params(self, deep: bool = True) -> dict[str, Any]: ...
        def set_params(self, **params: Any) -> Self: ...
        def __sklearn_tags__(self) -> Tags: ...

    class ClassifierMixin:
        def score(self, X: Any, y: ArrayLike, sample_weight: ArrayLike | None = None) -> float: ...

    class RegressorMixin(ClassifierMixin): ...

    class ClusterMixin:
        def fit_predict(self, X: Any, y: object = None) -> Array: ...

else:
    from sklearn.base import BaseEstimator, ClassifierMixin, ClusterMixin, RegressorMixin

__all__ = ["WekaClassifier", "WekaClusterer", "WekaRegressor"]

RandomState: TypeAlias = int | np.random.RandomState | None
LearnerT = TypeVar("LearnerT", bound=Learner)
SchemeT = TypeVar("SchemeT", bound=Scheme)

_PREFIX = "scheme__"
_ROUNDING = 1e-12
_SEEDS = 2**31
_MOST_COPIES = 10  # of a row, on average


class _Adapter(BaseEstimator, Generic[LearnerT]):
    _kind: type[LearnerT]
    scheme: LearnerT | str
    random_state: RandomState

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """With `deep`, also every option at every depth, such as `scheme__base__min_weight`."""
        params = super().get_params(deep=False)
        if deep:
            with contextlib.suppress(WekalikeError):  # By convention, only `fit` complains.
                params.update(_nested_options(self._scheme(), _PREFIX))
        return params

    def set_params(self, **params: Any) -> Self:
        nested = {key: params.pop(key) for key in list(params) if key.startswith(_PREFIX)}
        super().set_params(**params)
        if nested:
            self.scheme = _with_options(self._scheme(), nested, _PREFIX)
        return self

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = tags.input_tags.string = True
        with contextlib.suppress(WekalikeError):
            scheme = self._scheme()
            tags.input_tags.allow_nan = Handles.MISSING_VALUES in scheme.capabilities()
            tags.input_tags.positive_only = getattr(scheme, "needs_counts", False)
        return tags

    def _scheme(self) -> LearnerT:
        if isinstance(self.scheme, str):
            return self._kind.from_spec(self.scheme)
        if not isinstance(self.scheme, self._kind):
            kind = self._kind.__name__.lower()
            raise OptionError(f"{self.scheme!r} is neither a {kind} nor an option string.")
        return self.scheme

    def _seeded_scheme(self) -> LearnerT:
        scheme = self._scheme()
        return scheme if self.random_state is None else _seeded(scheme, _seed(self.random_state))

    def _checked(self, table: Any, *, reset: bool) -> Any:
        """A frame, or else a dense or sparse matrix of numbers."""
        checked = table
        if not isinstance(table, pd.DataFrame):
            finite = "allow-nan" if self.__sklearn_tags__().input_tags.allow_nan else True
            if isinstance(table, list) and np.asarray(table).dtype.kind == "U":
                checked = np.array(table, dtype=object)  # Numbers beside texts stay numbers.
            checked = check_array(
                _with_python_strings(checked),
                accept_sparse="csr",
                dtype=None,
                ensure_all_finite=finite,
                estimator=self,
            )
            if checked.dtype.kind in "OUS":
                checked = pd.DataFrame(checked)
        elif table.empty:
            raise DataError(f"The frame needs rows and columns, and its shape is {table.shape}.")
        validate_data(self, table, reset=reset, skip_check_array=True)
        return checked


class _WekaEstimator(_Adapter[Classifier]):
    _kind = Classifier
    fitted_: Fitted

    def _fit(self, table: Any, target: Attribute, cells: Floats, weights: ArrayLike | None) -> None:
        scheme, table = self._seeded_scheme(), self._checked(table, reset=True)
        check_consistent_length(table, cells)
        header = _header(table, target, reads_text=scheme.reads_text)
        data = _converted(table, header).with_targets(cells)
        if scheme.needs_counts and (data.sparse_cells().values < 0).any():
            raise DataError(f"Negative values in data passed to {scheme.display_name()}.")
        if (row_weights := checked_weights(weights, len(data))) is not None:
            data = _weighted(data, row_weights, scheme)
        if len(data) < 2:
            raise DataError("A model cannot be learnt from 1 sample. Give it more rows.")
        if len(target.labels) == 1:
            raise DataError(f"y has only one class, {target.labels[0]!r}. It needs two or more.")
        self.fitted_ = scheme.fit(data.compacted())
        self._has_only_numbers = all(each.is_numeric for each in data.header.features)
        self._priors = class_priors(data)

    def _distribution(self, table: Any) -> Floats:
        if not hasattr(self, "fitted_"):
            check_is_fitted(self)
        if (rows := self._plain_rows(table)) is None:
            rows = _converted(self._checked(table, reset=False), self.fitted_.header)
        return self.fitted_.distribution(rows)

    def _plain_rows(self, table: Any) -> Dataset | None:
        """Input that would pass scikit-learn's checks, which take longer than most predictions."""
        header, names = self.fitted_.header, getattr(self, "feature_names_in_", None)
        reader = self.fitted_.row_reader
        if type(table) is np.ndarray and names is None and self._has_only_numbers:
            fits = table.dtype.kind in "biuf" and table.shape[1:] == (len(header.features),)
            passes = fits and len(table) and np.isfinite(table).all()
            return reader.from_array(table) if passes else None
        is_short_frame = isinstance(table, pd.DataFrame) and 0 < len(table) <= FEW_ROWS
        if is_short_frame and names is not None and table.columns.tolist() == names.tolist():
            rows = reader.from_frame(table, warns=False)
            return None if np.isinf(rows.values).any() else rows
        return None


class WekaClassifier(ClassifierMixin, _WekaEstimator):
    """A scheme, as an object or an option string, for labels.

    `random_state` replaces the scheme's seeds, which stand if it is None.
    After `fit`, `fitted_` is the wekalike model: print it to see the tree, or save it.
    """

    classes_: Array

    def __init__(
        self, scheme: Classifier | str = "J48", *, random_state: RandomState = None
    ) -> None:
        self.scheme = scheme
        self.random_state = random_state

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        # The checks' data are not counts, so scikit-learn's own MultinomialNB says the same.
        tags.classifier_tags.poor_score = tags.input_tags.positive_only
        return tags

    def fit(self, X: Any, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        labels = _checked_targets(y, self, dtype=None)
        check_classification_targets(labels)
        classes, codes = np.unique(labels, return_inverse=True)
        # The order of labels breaks ties, so a categorical keeps its own, as in an ARFF file.
        declared = getattr(getattr(y, "dtype", None), "categories", classes)
        target = nominal_attribute("class", declared)
        columns = nominal_cells(target, np.arange(len(classes)), classes.tolist())
        self._fit(X, target, columns[codes], sample_weight)
        self.classes_, self._columns = classes, columns.astype(np.intp)
        return self

    def predict_proba(self, X: Any) -> Floats:
        """A column per label in `classes_`. A row that the scheme leaves open gets the priors."""
        # Rounding leaves some of WEKA's learners a hair outside what log_loss accepts.
        chances = np.minimum(np.maximum(self._distribution(X).take(self._columns, axis=1), 0), 1)
        if np.abs(chances.sum(axis=1) - 1).max() <= _ROUNDING:
            return chances
        chances[~(chances.sum(axis=1) > 0)] = self._priors[self._columns]
        # Some schemes leave a share for a category that no training row has.
        sums = chances.sum(axis=1, keepdims=True)
        return np.where(np.isclose(sums, 1, rtol=0, atol=_ROUNDING), chances, chances / sums)

    def predict(self, X: Any) -> Array:
        """The label that the command line predicts: the most probable, or that of a threshold."""
        chances = self.predict_proba(X)
        declared_order = self._columns.argsort()
        places = declared_order[chances[:, declared_order].argmax(axis=1)]
        if self.fitted_.threshold is not None:
            decided = self.fitted_.decide(self._distribution(X))[:, None] == self._columns
            places = np.where(decided.any(axis=1), decided.argmax(axis=1), places)
        labels: Array = self.classes_[places]
        return labels


class WekaRegressor(RegressorMixin, _WekaEstimator):
    """A scheme, as an object or an option string, for numbers. `fitted_` is the wekalike model."""

    def __init__(
        self, scheme: Classifier | str = "REPTree", *, random_state: RandomState = None
    ) -> None:
        self.scheme = scheme
        self.random_state = random_state

    def fit(self, X: Any, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        self._fit(X, Attribute("class"), _checked_targets(y, self, np.float64), sample_weight)
        return self

    def predict(self, X: Any) -> Floats:
        """A row that the scheme leaves open gets the mean."""
        predictions = self._distribution(X)[:, 0]
        return np.where(np.isnan(predictions), self._priors[0], predictions)


class WekaClusterer(ClusterMixin, _Adapter[Clusterer]):
    """A clusterer, as an object or an option string. A row without a cluster gets -1.

    After `fit`, `labels_` has the rows' clusters and `fitted_` is the wekalike model.
    """

    _kind = Clusterer

    def __init__(
        self, scheme: Clusterer | str = "SimpleKMeans", *, random_state: RandomState = None
    ) -> None:
        self.scheme = scheme
        self.random_state = random_state

    def fit(self, X: Any, y: object = None) -> Self:
        scheme, table = self._seeded_scheme(), self._checked(X, reset=True)
        self._header = _header(table, Attribute("cluster"), reads_text=False)
        data = _converted(table, self._header)
        self.fitted_ = scheme.fit(data)
        self.labels_ = self.fitted_.training_clusters(data)
        return self

    @property
    def cluster_centers_(self) -> Floats:
        """A row for each cluster, if the scheme has centres."""
        try:
            return self.fitted_.centres()
        except OptionError as error:
            raise AttributeError(str(error)) from None

    def predict(self, X: Any) -> Array:
        rows = self._rows(X)
        return self.fitted_.predict(rows)

    def memberships(self, X: Any) -> Floats:
        """A column per cluster. To scikit-learn's checks, `predict_proba` marks a classifier."""
        rows = self._rows(X)
        return self.fitted_.distribution(rows)

    def _rows(self, table: Any) -> Dataset:
        check_is_fitted(self)
        return _converted(self._checked(table, reset=False), self._header)


def _with_python_strings(values: Any) -> Any:
    """scikit-learn's checks do not know NumPy's `StringDType`."""
    has_strings = isinstance(values, np.ndarray) and values.dtype.kind == "T"
    return values.astype(object) if has_strings else values


def _seed(random_state: RandomState) -> int:
    if isinstance(random_state, int | np.integer):
        return int(random_state) % _SEEDS
    return int(check_random_state(random_state).randint(_SEEDS))


def _seeded(scheme: SchemeT, seed: int) -> SchemeT:
    """A scheme that hands out seeds itself gets this one alone, as with `-S`."""
    if not getattr(scheme, "reseeds_base", False):
        scheme = scheme.with_parts(lambda part: _seeded(part, seed))
    return scheme.with_seed(seed) if scheme.seedable else scheme


def _checked_targets(y: ArrayLike | None, estimator: _WekaEstimator, dtype: type | None) -> Array:
    if y is None:
        name = type(estimator).__name__
        raise DataError(f"{name} requires y to be passed, but the target y is None.")
    column = column_or_1d(_with_python_strings(y), warn=True)
    if pd.isna(column).any():
        raise DataError("y contains NaN or None. Drop the rows that have no class.")
    checked: Array = check_array(column, ensure_2d=False, dtype=dtype, input_name="y")
    return checked


def _weighted(data: Dataset, weights: Floats, scheme: Classifier) -> Dataset:
    if not weights.any():
        raise DataError("Every sample weight is zero. At least one must be positive.")
    # To scikit-learn, a row of weight 0 is a row that is not there.
    data = data.with_weights(weights).take(weights > 0)
    # Only their ratios matter to it, but WEKA's learners count weight and would see too few rows.
    if data.weights.mean() < 1:
        ratios = data.weights / data.weights.max()  # Equal weights become exactly 1.
        data = data.with_weights(ratios / ratios.mean())
    return data if Handles.WEIGHTS in scheme.capabilities() else _repeated_by_weight(data)


def _repeated_by_weight(data: Dataset) -> Dataset:
    """Small whole weights are counts. Others are scaled to a mean of 1, and rounded in turn."""
    weights, mean = data.weights, data.weights.mean()
    if mean > _MOST_COPIES or (weights % 1).any():
        weights = weights / mean
    copies = np.diff(np.cumsum(weights).round(), prepend=0).astype(np.intp)
    return data.take(np.repeat(np.arange(len(data)), copies), np.ones(copies.sum()))


def _header(table: Any, target: Attribute, *, reads_text: bool) -> Header:
    if isinstance(table, pd.DataFrame):
        documents = [name for name, column in table.items() if holds_text(column)]
        features = frame_header(table, text=documents if reads_text else ())
    else:
        features = matrix_header(table.shape[1])
    target = replace(target, name=unused_name(target.name, features.names))
    return Header(features.relation, (*features.attributes, target), len(features.attributes))


def _converted(table: Any, header: Header) -> Dataset:
    """The rows under the header, with no class. scikit-learn matches columns by position."""
    if not isinstance(table, pd.DataFrame | np.ndarray):
        return from_scipy(table, like=header)
    if isinstance(table, np.ndarray) and all(feature.is_numeric for feature in header.features):
        return from_numpy(table, like=header)
    frame = pd.DataFrame(table).set_axis(list(header.names[:-1]), axis="columns")
    data = from_pandas(frame, like=header, unseen="missing")
    for index, name in enumerate(header.names):
        if np.isinf(data.column(index)).any():
            raise DataError(f"The column {name!r} contains infinity. Make it NaN if it is unknown.")
    return data


def _nested_options(scheme: Scheme, prefix: str) -> Iterator[tuple[str, Any]]:
    for bound in scheme.declared_options():
        value = getattr(scheme, bound.keyword)
        yield prefix + bound.keyword, value
        if isinstance(value, Scheme):
            yield from _nested_options(value, f"{prefix}{bound.keyword}__")


def _with_options(scheme: SchemeT, changes: dict[str, Any], prefix: str) -> SchemeT:
    """A scheme's own options are set together, since they are checked against each other."""
    declared = scheme.options_by_keyword()
    own: dict[str, Any] = {}
    inner: dict[str, dict[str, Any]] = {}
    for key, value in changes.items():
        keyword, separator, _ = key.removeprefix(prefix).partition("__")
        if keyword not in declared:
            hint = did_you_mean(keyword, declared)
            raise OptionError(f"{key}: {type(scheme).__name__} has no option {keyword!r}.{hint}")
        if separator:
            inner.setdefault(keyword, {})[key] = value
        else:
            own[keyword] = value
    for keyword, inner_changes in inner.items():
        part = declared[keyword].convert(own.get(keyword, getattr(scheme, keyword)))
        if not isinstance(part, Scheme):
            raise OptionError(f"{prefix}{keyword} is not a scheme, so it has no options to set.")
        own[keyword] = _with_options(part, inner_changes, f"{prefix}{keyword}__")
    return scheme.replace(**own)
