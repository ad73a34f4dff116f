"""Support vector classification."""

from itertools import combinations
from typing import Annotated, Literal, NamedTuple

import numpy as np

from wekalike.plugin import (
    Classifier,
    DataError,
    Dataset,
    Filter,
    Fitted,
    Floats,
    Handles,
    Header,
    Ints,
    Kernel,
    Option,
    OptionError,
    Random,
    SparseCells,
    parallel_map,
    require_memory,
)
from wekalike.plugin.evaluation import cross_validation_splits
from wekalike.plugin.java import total
from wekalike_plugins.classifiers.functions._smo._solver import Solver
from wekalike_plugins.classifiers.functions._smo.machines import Machines, Solution
from wekalike_plugins.classifiers.functions._smo.model import (
    SupportVectorModel,
    calibration_header,
    machine_inputs,
)
from wekalike_plugins.classifiers.functions.logistic import Logistic
from wekalike_plugins.classifiers.functions.support_vector.poly_kernel import PolyKernel
from wekalike_plugins.common.features import is_far_from_zero, refuse_huge_values
from wekalike_plugins.common.kernels.values import (
    formula_of,
    is_linear,
    kernel_values,
    solver_inputs,
)
from wekalike_plugins.common.preparation import Preparation
from wekalike_plugins.common.statistics import column_ranges
from wekalike_plugins.filters.unsupervised.attribute.nominal_to_binary import NominalToBinary
from wekalike_plugins.filters.unsupervised.attribute.normalize import Normalize
from wekalike_plugins.filters.unsupervised.attribute.replace_missing_values import (
    ReplaceMissingValues,
)
from wekalike_plugins.filters.unsupervised.attribute.standardize import Standardize

_SCALINGS: dict[int, tuple[str, list[Filter]]] = {
    0: ("normalized", [Normalize()]),
    1: ("standardized", [Standardize()]),
    2: ("", []),
}
_BYTES_PER_MACHINE = 1000


class _BinaryProblem(NamedTuple):
    """The rows of one machine, in the order in which the solver visits them."""

    cells: SparseCells
    rows: Ints
    signs: Floats
    weights: Floats

    def take(self, places: Ints) -> "_BinaryProblem":
        return _BinaryProblem(
            self.cells, self.rows[places], self.signs[places], self.weights[places]
        )


class SMO(Classifier):
    """A support vector machine for each pair of classes, by sequential minimal optimisation.

    Missing values are filled in, labels turned into indicators and all attributes scaled. The
    machines vote or, with -M, give calibrated probabilities.

    Learnt figures
    --------------
    `fitted.model.pairs` has the two classes of each machine. `fitted.model.machines` has their
    `thresholds`, the support `vectors` (for a linear kernel, the weights) and their `coefficients`,
    all for the scaled attributes.

    References
    ----------
    Platt (1998), Fast Training of Support Vector Machines using Sequential Minimal Optimization.

    Keerthi, Shevade, Bhattacharyya and Murthy (2001), Improvements to Platt's SMO Algorithm for
    SVM Classifier Design.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.classifiers import SMO
    >>> fitted = SMO(cost=2).fit(wekalike.load_dataset("iris"))
    >>> fitted.model.machines.thresholds.round(2).tolist()
    [0.66, 1.16, 5.27]
    """

    handles = (
        Handles.NUMERIC_ATTRIBUTES
        | Handles.NOMINAL_ATTRIBUTES
        | Handles.MISSING_VALUES
        | Handles.NOMINAL_CLASS
        | Handles.WEIGHTS
    )

    no_checks: Annotated[
        bool, Option("-no-checks", "Not built: take the data to be numeric and complete.")
    ] = False
    cost: Annotated[
        float, Option("-C", "The cost of a row within the margin.", above=0, below=np.inf)
    ] = 1.0
    tolerance: Annotated[float, Option("-L", "How far from optimal a row may stay.", above=0)] = (
        0.001
    )
    epsilon: Annotated[float, Option("-P", "The smallest step worth taking.", min=0)] = 1e-12
    scaling: Annotated[
        Literal[0, 1, 2], Option("-N", "0 normalises the attributes, 1 standardises, 2 neither.")
    ] = 0
    calibrate: Annotated[bool, Option("-M", "Learn probabilities from the margins.")] = False
    calibration_folds: Annotated[
        int, Option("-V", "Folds that give those margins; -1 uses the training rows' own.", min=-1)
    ] = -1
    shuffle_seed: Annotated[int, Option("-W", "Seed of the rows' order and of those folds.")] = 1
    kernel: Annotated[Kernel, Option("-K", "The kernel function.")] = PolyKernel()
    calibrator: Annotated[
        Classifier, Option("-calibrator", "With -M, the scheme that learns the probabilities.")
    ] = Logistic()

    def __post_init__(self) -> None:
        if self.no_checks:
            raise OptionError("SMO -no-checks is not built. Omit it: the checks cost little.")
        if self.calibrate and self.calibration_folds == 1:
            raise OptionError("SMO -V needs 2 or more folds, or -1 for none.")

    def train(self, data: Dataset) -> SupportVectorModel:
        data = data if (data.weights > 0).all() else data.take(data.weights > 0)
        if len(data) == 0:
            raise DataError("SMO needs a training row whose weight is above 0.")
        refuse_huge_values("SMO", data)
        scaling, scalers = _SCALINGS[self.scaling]
        filters = [ReplaceMissingValues(), NominalToBinary(), *scalers]
        preparation, data = Preparation.fit(filters, data)
        origins = None if scalers else self._origins(data)
        cells, labels = machine_inputs(data, origins), data.y
        pairs = self._shuffled_pairs(labels, len(data.header.classes))

        def learn(pair: tuple[int, int]) -> tuple[Solution, Fitted | None, float]:
            rows = pairs[pair]
            signs = np.where(labels[rows] == pair[1], 1.0, -1.0)
            problem = _BinaryProblem(cells, rows, signs, data.weights[rows])
            solution, calibrator = self._solve(problem), None
            if self.calibrate:
                header = calibration_header(data.header, *pair)
                calibrator = self._fit_calibrator(problem, solution, header)
            return solution, calibrator, total(problem.weights)

        results = parallel_map(learn, pairs, progress=True)
        return SupportVectorModel(
            preparation=preparation,
            scaling=scaling,
            kernel=self.kernel,
            pairs=np.array(list(pairs), dtype=np.intp).reshape(-1, 2),
            pair_weights=np.array([weight for _, _, weight in results]),
            machines=self._stack([solution for solution, _, _ in results], cells),
            calibrators=tuple(calibrator for _, calibrator, _ in results if calibrator),
            origins=origins,
        )

    def _origins(self, data: Dataset) -> Floats | None:
        """Shifts that keep dot products from cancelling, for kernels whose machines they keep."""
        formula = formula_of(self.kernel)
        if not (formula and (formula.is_linear or formula.is_stationary)):
            return None
        lows, highs = (ends[list(data.header.feature_indices)] for ends in column_ranges(data))
        is_far = is_far_from_zero(lows, (highs - lows).max(initial=0))
        return np.where(is_far, lows, 0) if is_far.any() and (lows < highs).any() else None

    def _shuffled_pairs(self, labels: Ints, classes: int) -> dict[tuple[int, int], Ints]:
        """The rows of each pair of classes that has any. One generator shuffles them all."""
        require_memory(
            classes * (8 * len(labels) + _BYTES_PER_MACHINE * classes // 2),
            f"A machine for each pair of {classes:,} classes",
        )
        sizes = np.bincount(labels, minlength=classes)
        members = np.split(np.argsort(labels, kind="stable"), np.cumsum(sizes)[:-1])
        random = Random(self.shuffle_seed)
        return {
            (first, second): random.shuffled(np.concatenate([members[first], members[second]]))
            for first, second in combinations(range(classes), 2)
            if sizes[first] or sizes[second]
        }

    def _solve(self, problem: _BinaryProblem) -> Solution:
        cells, rows, signs, weights = problem
        if (signs == signs[0]).all():
            return Solution.constant(signs[0])
        inputs, formula, buckets = solver_inputs(self.kernel, cells, rows)
        costs = self.cost * weights
        solver = Solver(inputs, signs, costs, formula, buckets, self.tolerance, self.epsilon)
        solver.solve()
        if is_linear(self.kernel):
            sources = ranks = np.flatnonzero(solver.linear_weights())
            coefficients = solver.linear_weights()[sources]
        else:
            ranks, alphas = solver.support_vectors()
            sources, coefficients = rows[ranks], signs[ranks] * alphas
        return Solution(sources, coefficients, ranks, solver.threshold(), *solver.cache_counts())

    def _stack(self, solutions: list[Solution], cells: SparseCells) -> Machines:
        return Machines.stack(solutions, cells, is_linear(self.kernel))

    def _margins(self, solution: Solution, problem: _BinaryProblem) -> Floats:
        machine = self._stack([solution], problem.cells)
        values = kernel_values(self.kernel, machine.vectors)
        return machine.margins(problem.cells, problem.rows, values)[:, 0]

    def _fit_calibrator(
        self, problem: _BinaryProblem, solution: Solution, header: Header
    ) -> Fitted:
        def as_data(problem: _BinaryProblem, margins: Floats) -> Dataset:
            return Dataset(header, np.column_stack([margins, problem.signs > 0]), problem.weights)

        folds = min(self.calibration_folds, len(problem.rows))
        if folds < 2:
            return self.calibrator.fit(as_data(problem, self._margins(solution, problem)))
        unscored = as_data(problem, np.zeros(len(problem.rows)))
        splits = cross_validation_splits(unscored, folds, Random(self.shuffle_seed))
        margins = parallel_map(
            lambda split: self._margins(
                self._solve(problem.take(split.train)), problem.take(split.test)
            ),
            splits,
        )
        scored = problem.take(np.concatenate([split.test for split in splits]))
        return self.calibrator.fit(as_data(scored, np.concatenate(margins)))
