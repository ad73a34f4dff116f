"""Support vector machines by LIBSVM's solver."""

import itertools
from pathlib import Path
from typing import Annotated, Any, Literal

import numpy as np

from wekalike.plugin import (
    DataError,
    Dataset,
    Filter,
    Floats,
    Handles,
    Ints,
    Option,
    OptionError,
    Random,
    SparseCells,
    parallel_map,
)
from wekalike_plugins.classifiers.functions._libsvm.machines import LibSVMModel
from wekalike_plugins.classifiers.functions._libsvm.preparation import (
    SCALING,
    ClassWeights,
    Cost,
    PreparingClassifier,
    Problem,
    Scale,
    Tolerance,
    as_matrix,
    from_scikit_learn,
)
from wekalike_plugins.classifiers.functions._libsvm.probabilities import fit_sigmoid
from wekalike_plugins.filters.unsupervised.attribute.nominal_to_binary import NominalToBinary
from wekalike_plugins.filters.unsupervised.attribute.replace_missing_values import (
    ReplaceMissingValues,
)

_ESTIMATORS = ("SVC", "NuSVC", "OneClassSVM", "SVR", "NuSVR")
_ONE_CLASS = 2
_KERNELS = ("linear", "poly", "rbf", "sigmoid")
_FOLDS = 5
_LEAST_DENSITY_FOR_DENSE = 0.2


class LibSVM(PreparingClassifier):
    """A support vector machine for labels, numbers or one class, trained by LIBSVM.

    Training needs scikit-learn, whose copy of LIBSVM it uses. Predicting does not.

    Learnt figures
    --------------
    `fitted.measures()["NumSupportVectors"]`, and `fitted.model.support_vectors`, `coefficients`
    and `intercepts` in LIBSVM's layout.

    References
    ----------
    Chih-Chung Chang and Chih-Jen Lin (2011), LIBSVM: A Library for Support Vector Machines.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.classifiers import LibSVM
    >>> round(wekalike.cross_validate(LibSVM(), wekalike.load_dataset("iris")).accuracy, 2)
    0.97
    """

    svm_type: Annotated[
        Literal[0, 1, 2, 3, 4],
        Option("-S", "0 C-SVC, 1 nu-SVC, 2 one class, 3 epsilon-SVR or 4 nu-SVR."),
    ] = 0
    kernel: Annotated[
        Literal[0, 1, 2, 3], Option("-K", "0 linear, 1 polynomial, 2 radial or 3 sigmoid.")
    ] = 2
    degree: Annotated[int, Option("-D", "The polynomial kernel's degree.", min=0)] = 3
    gamma: Annotated[
        float, Option("-G", "The kernel's gamma; 0 takes 1 over the number of features.", min=0)
    ] = 0.0
    constant: Annotated[float, Option("-R", "The polynomial or sigmoid kernel's constant.")] = 0.0
    nu: Annotated[float, Option("-N", "The nu of -S 1, 2 and 4.", above=0, max=1)] = 0.5
    cache_megabytes: Annotated[float, Option("-M", "The kernel cache, in MB.", above=0)] = 40.0
    cost: Cost = 1.0
    tolerance: Tolerance = 0.001
    epsilon: Annotated[float, Option("-P", "The error that -S 3 ignores.", min=0)] = 0.1
    no_shrinking: Annotated[bool, Option("-H", "Do not use the shrinking heuristic.")] = False
    scale: Scale = False
    no_filling: Annotated[bool, Option("-V", "Refuse missing values, and fill none in.")] = False
    class_weights: ClassWeights = ""
    probabilities: Annotated[bool, Option("-B", "Estimate class probabilities.")] = False
    model_folder: Annotated[
        str | None, Option("-model", "Accepted for WEKA's scripts if it is a folder; -d saves.")
    ] = None
    seed: Annotated[int, Option("-seed", "Seed of the folds of -B.")] = 1

    def capabilities(self) -> Handles:
        attributes = (
            Handles.TABULAR & ~Handles.MISSING_VALUES if self.no_filling else Handles.TABULAR
        )
        if self.svm_type > _ONE_CLASS:
            return attributes | Handles.NUMERIC_CLASS | Handles.DATE_CLASS
        one_label = Handles.ONE_LABEL_CLASS if self.svm_type == _ONE_CLASS else Handles(0)
        return attributes | Handles.NOMINAL_CLASS | one_label

    def train(self, data: Dataset) -> LibSVMModel:
        if self.svm_type == _ONE_CLASS and len(data.header.classes) != 1:
            raise DataError("LibSVM -S 2 needs a class with a single label.")
        if self.model_folder and not Path(self.model_folder).is_dir():
            raise OptionError("LibSVM -model cannot write LIBSVM's format. Save the model with -d.")
        filters: list[Filter] = [ReplaceMissingValues(), *[SCALING] * self.scale, NominalToBinary()]
        problem = self.problem(data, filters)
        gamma = self.gamma or 1 / (int(problem.cells.columns.max(initial=0)) + 1)
        has_sigmoids = self.probabilities and self.svm_type < _ONE_CLASS
        return self._solve(problem, gamma, self._sigmoids(problem, gamma) if has_sigmoids else None)

    def _solve(self, problem: Problem, gamma: float, sigmoids: Floats | None = None) -> LibSVMModel:
        labels = len(problem.class_weights) if self.svm_type < _ONE_CLASS else 0
        rows, sizes = np.empty(0, np.intp), np.zeros(1, np.intp)
        coefficients, intercepts = np.zeros((1, 0)), np.zeros(1)
        if labels != 1:
            machine = self._machine(problem, gamma)
            sign = -1 if labels == 2 else 1  # scikit-learn turns a lone pair around.
            duals, rows = machine.dual_coef_, machine.support_
            coefficients = sign * (duals if isinstance(duals, np.ndarray) else duals.toarray())
            intercepts = sign * machine.intercept_
            sizes = np.array(machine.n_support_ if labels else [len(rows)], dtype=np.intp)
        return LibSVMModel(
            **problem.fields,
            kernel=self.kernel,
            degree=self.degree,
            gamma=gamma,
            constant=self.constant,
            support_vectors=problem.cells.take(rows.astype(np.intp)),
            group_sizes=sizes,
            coefficients=coefficients,
            intercepts=intercepts,
            sigmoids=sigmoids,
            is_one_class=self.svm_type == _ONE_CLASS,
        )

    def _machine(self, problem: Problem, gamma: float) -> Any:
        machine = from_scikit_learn("svm", _ESTIMATORS[self.svm_type])()
        settings = {
            "kernel": _KERNELS[self.kernel],
            "degree": self.degree,
            "gamma": gamma,
            "coef0": self.constant,
            "nu": self.nu,
            "cache_size": self.cache_megabytes,
            "C": self.cost,
            "tol": self.tolerance,
            "epsilon": self.epsilon,
            "shrinking": not self.no_shrinking,
            "class_weight": dict(enumerate(problem.class_weights)),
            "random_state": 0,  # Unused, but otherwise NumPy's global generator is drawn from.
        }
        machine.set_params(**{key: settings[key] for key in settings.keys() & machine.get_params()})
        try:
            return machine.fit(_solver_input(problem.cells), problem.targets)
        except ValueError as error:  # Such as a nu that the class sizes do not allow.
            raise DataError(f"LibSVM cannot solve this problem: {error}") from None

    def _sigmoids(self, problem: Problem, gamma: float) -> Floats:
        """For each pair of classes, a sigmoid over its cross-validated decision values."""
        random, pairs = Random(self.seed), []
        for pair in itertools.combinations(range(len(problem.class_weights)), 2):
            rows = np.concatenate([np.flatnonzero(problem.targets == label) for label in pair])
            for place in range(len(rows)):
                other = place + random.next_below(len(rows) - place)
                rows[place], rows[other] = rows[other], rows[place]
            pairs.append((pair, rows))
        fitted = parallel_map(lambda job: self._sigmoid(problem, gamma, *job), pairs)
        return np.array(fitted).reshape(-1, 2)

    def _sigmoid(
        self, problem: Problem, gamma: float, pair: tuple[int, int], rows: Ints
    ) -> tuple[float, float]:
        is_second, values = problem.targets[rows] != pair[0], np.zeros(len(rows))
        for start, end in itertools.pairwise(np.arange(_FOLDS + 1) * len(rows) // _FOLDS):
            others = np.r_[:start, end : len(rows)]
            targets = is_second[others].astype(np.intp)
            if start == end or targets.all() or not targets.any():
                values[start:end] = -1 if targets.any() else 1
                continue
            cells, weights = problem.cells.take(rows[others]), problem.class_weights[list(pair)]
            model = self._solve(Problem(cells, targets, weights, problem.fields), gamma)
            values[start:end] = model.decision_values(problem.cells.take(rows[start:end]))[:, 0]
        return fit_sigmoid(values, ~is_second)


def _solver_input(cells: SparseCells) -> Any:
    is_dense = len(cells.values) >= _LEAST_DENSITY_FOR_DENSE * cells.shape[0] * cells.width
    return cells.dense() if is_dense or not len(cells.values) else as_matrix(cells)
