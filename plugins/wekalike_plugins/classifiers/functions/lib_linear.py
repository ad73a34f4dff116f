"""Linear classifiers and regressors by LIBLINEAR's solvers."""

import threading
import warnings
from typing import Annotated, Any, Literal

import numpy as np

from wekalike.plugin import (
    DataError,
    Dataset,
    Filter,
    Floats,
    Handles,
    Header,
    Option,
    OptionError,
    Random,
    SparseCells,
    warn,
)
from wekalike.plugin.java import exp, java_text, nonzero_num, row_totals
from wekalike_plugins.classifiers.functions._libsvm._dual import solve_dual
from wekalike_plugins.classifiers.functions._libsvm.preparation import (
    SCALING,
    ClassWeights,
    Cost,
    PreparedModel,
    PreparingClassifier,
    Problem,
    Scale,
    Tolerance,
    as_matrix,
    from_scikit_learn,
    one_hot,
)
from wekalike_plugins.filters.unsupervised.attribute.nominal_to_binary import NominalToBinary
from wekalike_plugins.filters.unsupervised.attribute.replace_missing_values import (
    ReplaceMissingValues,
)

_SQUARED_SVR = {"loss": "squared_epsilon_insensitive"}
# WEKA's name of each solver, and scikit-learn's estimator with its settings.
_SOLVERS: dict[int, tuple[str, str, dict[str, Any]]] = {
    0: ("L2R_LR", "LogisticRegression", {}),
    1: ("L2R_L2LOSS_SVC_DUAL", "", {}),
    2: ("L2R_L2LOSS_SVC", "LinearSVC", {"dual": False}),
    3: ("L2R_L1LOSS_SVC_DUAL", "", {}),
    4: ("MCSVM_CS", "LinearSVC", {"multi_class": "crammer_singer"}),
    5: ("L1R_L2LOSS_SVC", "LinearSVC", {"dual": False, "penalty": "l1"}),
    6: ("L1R_LR", "LogisticRegression", {"penalty": "l1"}),
    7: ("L2R_LR_DUAL", "LogisticRegression", {"dual": True}),
    11: ("L2R_L2LOSS_SVR", "LinearSVR", {"dual": False, **_SQUARED_SVR}),
    12: ("L2R_L2LOSS_SVR_DUAL", "LinearSVR", {"dual": True, **_SQUARED_SVR}),
    13: ("L2R_L1LOSS_SVR_DUAL", "LinearSVR", {"dual": True}),
}
_CRAMMER_SINGER, _FIRST_REGRESSOR, _MOST_PASSES = 4, 11, 1000
# scikit-learn's LIBLINEAR has one generator, and Python one list of warning filters, per process.
_ONE_FIT_AT_A_TIME = threading.Lock()


class LibLinearModel(PreparedModel):
    weights: Floats  # a row per class, but one for two classes; the last column is the bias's
    bias: float
    solver: int
    is_scaled: bool
    gives_probabilities: bool
    decimal_places: int

    def outputs(self, cells: SparseCells) -> Floats:
        entries, count = cells.entry_rows(), len(self.classes)
        products = (cells.values * weights[cells.columns] for weights in self.weights)
        sums = np.column_stack([np.bincount(entries, each, cells.shape[0]) for each in products])
        scores: Floats = sums + self.weights[:, -1] * max(self.bias, 0)
        if not count:
            return scores
        if scores.shape[1] == 1:
            if not self.gives_probabilities:
                return one_hot(np.where(scores[:, 0] > 0, 0, 1), 2)
            chances = 1 / (1 + exp(-scores))
            return np.hstack([chances, 1 - chances])
        if not self.gives_probabilities:
            return one_hot(scores.argmax(axis=1), count)
        # Far below 0 for every class, the sigmoids are in the proportion of these exponentials.
        chances = 1 / (1 + exp(-(scores - np.minimum(scores.max(axis=1, keepdims=True) + 500, 0))))
        return chances / row_totals(chances)[:, None]

    def validate(self, header: Header) -> None:
        if self.solver not in _SOLVERS:
            raise ValueError(f"there is no solver {self.solver}")
        super().validate(header)

    def describe(self, header: Header) -> str:
        width = self.weights.shape[1] - 1
        if self.bias < 0:
            width = int(np.flatnonzero(self.weights.any(axis=0)).max(initial=-1)) + 1
        parts = [
            f"LibLINEAR wrapper\n\nModel bias={java_text(self.bias)} "
            f"nr_class={len(self.classes) or 2} nr_feature={width} "
            f"solverType={_SOLVERS[self.solver][0]}\n\n"
        ]
        for number, weights in enumerate(self.weights):
            if header.classes:
                parts.append(f"Model for class {header.classes[self.classes[number]]}\n\n")
            elif self.is_scaled:
                parts.append("NOTE: CLASS HAS ALSO BEEN NORMALIZED.\n\n")
            parts += self._terms(weights.tolist())
        return "".join(parts)

    def _terms(self, weights: list[float]) -> list[str]:
        def term(column: int, name: str) -> str:
            sign = "-" if weights[column] < 0 else "+" if column else " "
            size = nonzero_num(
                abs(weights[column]), self.decimal_places, width=12, negligible=1e-12
            )
            return f"{sign}{size} * {name}\n"

        header, mark = self.preparation.output, "(normalized) " * self.is_scaled
        terms = [term(column, mark + header.names[column]) for column in header.feature_indices]
        return terms + [term(-1, java_text(self.bias)) + "\n"] * (self.bias >= 0)


class LibLINEAR(PreparingClassifier):
    """A linear support vector machine or logistic regression, for many rows and attributes.

    Solvers other than 1 and 3 need scikit-learn, whose copy of LIBLINEAR they use.

    Learnt figures
    --------------
    `fitted.model.weights` has a row for each of `fitted.model.classes`, or one row for two classes
    or a number. It has a column for each attribute after encoding, and then one for the bias.

    References
    ----------
    Rong-En Fan and others (2008), LIBLINEAR: A Library for Large Linear Classification.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.classifiers import LibLINEAR
    >>> LibLINEAR(scale=True).fit(wekalike.load_dataset("iris")).model.weights.shape
    (3, 6)
    """

    solver: Annotated[
        Literal[0, 1, 2, 3, 4, 5, 6, 7, 11, 12, 13],
        Option(
            "-S",
            "Logistic regression: 0, 6 (L1) or 7 (dual). SVM: 1 (dual), 2, 3 (hinge loss), "
            "4 (Crammer and Singer) or 5 (L1). For a numeric class: 11, 12 (dual) or 13 (L1 loss).",
        ),
    ] = 1
    cost: Cost = 1.0
    tolerance: Tolerance = 0.001
    bias: Annotated[float, Option("-B", "The value of a constant feature; below 0, none.")] = 1.0
    scale: Scale = False
    class_weights: ClassWeights = ""
    probabilities: Annotated[bool, Option("-P", "Give probabilities, with -S 0, 6 or 7.")] = False
    epsilon: Annotated[float, Option("-L", "The error that regression ignores.", min=0)] = 0.1
    passes: Annotated[int, Option("-I", "The most passes of solvers 12 and 13.", min=1)] = 1000

    def __post_init__(self) -> None:
        if self.probabilities and _SOLVERS[self.solver][1] != "LogisticRegression":
            raise OptionError("LibLINEAR -P needs logistic regression: -S 0, 6 or 7.")

    def capabilities(self) -> Handles:
        numbers = Handles.NUMERIC_CLASS | Handles.DATE_CLASS
        return Handles.TABULAR | (
            numbers if self.solver >= _FIRST_REGRESSOR else Handles.NOMINAL_CLASS
        )

    def train(self, data: Dataset) -> LibLinearModel:
        filters: list[Filter] = [ReplaceMissingValues(), NominalToBinary(), *[SCALING] * self.scale]
        problem = self.problem(data, filters)
        if len(problem.class_weights) == 1:
            raise DataError("LibLINEAR needs rows of two or more classes.")
        order = np.argsort(
            problem.targets if data.header.classes else np.zeros(len(data)), kind="stable"
        )
        constant = SparseCells.from_dense(np.full((len(data), 1), max(self.bias, 0)))
        cells = problem.cells.take(order).beside(constant)
        solutions = self._solutions(problem._replace(cells=cells, targets=problem.targets[order]))
        if not all(converged for _, converged in solutions):
            warn("LibLINEAR stopped before it converged. Scale the data with -Z, or use -S 2.")
        return LibLinearModel(
            **problem.fields,
            weights=np.vstack([weights for weights, _ in solutions]),
            bias=self.bias,
            solver=self.solver,
            is_scaled=self.scale,
            gives_probabilities=self.probabilities,
            decimal_places=self.decimal_places,
        )

    def _solutions(self, problem: Problem) -> list[tuple[Floats, bool]]:
        cells, targets, factors, _ = problem
        if self.solver >= _FIRST_REGRESSOR:
            return [self._fit(cells, targets, epsilon=self.epsilon)]
        if self.solver == _CRAMMER_SINGER:
            weights, converged = self._fit(cells, targets, class_weight=dict(enumerate(factors)))
            # For two classes scikit-learn keeps the difference of two opposite vectors.
            return [
                (np.vstack([-weights, weights]) / 2 if len(factors) == 2 else weights, converged)
            ]
        random, solutions = Random(0), []
        for label in range(1 if len(factors) == 2 else len(factors)):
            own, rest = factors[label], factors[1] if len(factors) == 2 else 1.0
            signs = np.where(targets == label, 1.0, -1.0)
            if _SOLVERS[self.solver][1]:
                solutions.append(self._fit(cells, signs, class_weight={1.0: own, -1.0: rest}))
            else:
                costs = self.cost * np.where(signs > 0, own, rest)
                solutions.append(
                    solve_dual(cells, signs, costs, self.solver == 1, self.tolerance, random)
                )
        return solutions

    def _fit(self, cells: SparseCells, targets: Any, **extra: Any) -> tuple[Floats, bool]:
        _, name, settings = _SOLVERS[self.solver]
        is_logistic = name == "LogisticRegression"
        passes = self.passes if self.solver > _FIRST_REGRESSOR else _MOST_PASSES
        estimator = from_scikit_learn("linear_model" if is_logistic else "svm", name)(
            C=self.cost, tol=self.tolerance, fit_intercept=False, max_iter=passes, random_state=0
        )
        settings = settings | extra | ({"solver": "liblinear"} if is_logistic else {})
        if is_logistic and "penalty" in settings and estimator.get_params().get("penalty") != "l2":
            settings["l1_ratio"] = float(settings.pop("penalty") == "l1")  # From scikit-learn 1.8.
        with _ONE_FIT_AT_A_TIME, warnings.catch_warnings():
            warnings.simplefilter("ignore", from_scikit_learn("exceptions", "ConvergenceWarning"))
            estimator.set_params(**settings).fit(as_matrix(cells), targets)
        return estimator.coef_, bool(np.max(estimator.n_iter_) < passes)
