"""Support vector regression."""

from typing import Annotated

import numpy as np

from wekalike.plugin import (
    Classifier,
    Dataset,
    Floats,
    Header,
    Ints,
    Kernel,
    Model,
    Option,
    SparseCells,
)
from wekalike.plugin.java import java_text, nonzero_num
from wekalike_plugins.classifiers.functions._kernel_regression import (
    HANDLES,
    ClassScale,
    PreparedRows,
    Scaling,
    kernel_sums,
    new_cells,
    prepared_rows,
)
from wekalike_plugins.classifiers.functions._regression_solver import RegressionSolver
from wekalike_plugins.classifiers.functions._smo.layout import counts_text, weight_noise
from wekalike_plugins.classifiers.functions.support_vector.poly_kernel import PolyKernel
from wekalike_plugins.classifiers.functions.support_vector.reg_smo_improved import RegSMOImproved
from wekalike_plugins.common.kernels.requests import CachedKernel
from wekalike_plugins.common.kernels.values import is_linear, solver_inputs
from wekalike_plugins.common.preparation import Preparation
from wekalike_plugins.common.products import product

_PREFIXES = ("(normalized) ", "(standardized) ", "")


class SupportVectorRegression(Model):
    """A linear machine has one vector, which holds its weights, and no `rows`."""

    preparation: Preparation
    scale: ClassScale
    prefix: str  # says in the text how the attributes were scaled
    kernel: Kernel
    vectors: SparseCells
    coefficients: Floats
    rows: Ints  # by vector: its training row
    offset: float
    evaluations: int
    cache_hits: int

    def distribution(self, data: Dataset) -> Floats:
        cells = new_cells(self.preparation, data)
        if is_linear(self.kernel):
            ones = SparseCells.from_dense(np.ones((len(data), 1)))
            terms = np.append(self.offset, self.vectors.dense_row(0))
            return self.scale.unscaled(product(ones.beside(cells), terms[:, None]))
        sums = kernel_sums(self.kernel, cells, self.vectors, self.coefficients, self.offset)
        return self.scale.unscaled(sums)[:, None]

    def describe(self, header: Header) -> str:
        if is_linear(self.kernel):
            features, weights = self.preparation.output(header).features, self.vectors.dense_row(0)
            noise = weight_noise(weights, bool(self.prefix))
            body = "weights (not support vectors):\n" + "".join(
                f"{_signed(weight, noise)} * {self.prefix}{feature.name}\n"
                for weight, feature in zip(weights.tolist(), features, strict=True)
            )
        else:
            noise = weight_noise(self.coefficients, True)
            body = "Support vectors:\n" + "".join(
                f"{'+' if coefficient > 0 else '-'}{java_text(abs(coefficient))} * k[{row}]\n"
                for row, coefficient in sorted(zip(self.rows, self.coefficients, strict=True))
            )
        counts = counts_text(self.evaluations, self.cache_hits)
        return f"SMOreg\n\n{body}{_signed(self.offset, noise)}\n\n\n\n{counts}"

    def measures(self, header: Header) -> dict[str, float]:
        return {"KernelEvaluations": self.evaluations, "CacheHits": self.cache_hits}

    def validate(self, header: Header) -> None:
        count, width = self.coefficients.size, len(self.preparation.output(header).features)
        if not (
            self.vectors.shape == (count, width)
            and self.coefficients.shape == (count,)
            and (count == 1 if is_linear(self.kernel) else self.rows.shape == (count,))
        ):
            raise ValueError("the machine does not fit the attributes")


class SMOreg(Classifier):
    """Support vector regression, by sequential minimal optimisation.

    It minimises the absolute errors beyond a narrow tube, so outliers pull less than in least
    squares. Missing values are filled in, labels turned into indicators, and the attributes and the
    class scaled.

    Learnt figures
    --------------
    `fitted.model.vectors` has the support vectors (for a linear kernel, one row of weights), and
    `fitted.model.coefficients` and `fitted.model.offset` the rest of the machine, all for scaled
    values. `KernelEvaluations` and `CacheHits` count the work as WEKA does.

    References
    ----------
    Shevade, Keerthi, Bhattacharyya and Murthy (2000), Improvements to the SMO Algorithm for SVM
    Regression.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.classifiers import SMOreg
    >>> fitted = SMOreg().fit(wekalike.load_dataset("cpu"))
    >>> fitted.model.vectors.dense_row(0)[:2].round(2).tolist()
    [0.01, 0.43]
    """

    handles = HANDLES

    cost: Annotated[
        float, Option("-C", "The cost of an error beyond the tube.", above=0, below=np.inf)
    ] = 1.0
    scaling: Scaling = 0
    optimizer: Annotated[RegSMOImproved, Option("-I", "The solver's settings.")] = RegSMOImproved(
        sweeps_free_rows=True
    )
    kernel: Annotated[Kernel, Option("-K", "The kernel function.")] = PolyKernel()

    def train(self, data: Dataset) -> SupportVectorRegression:
        data = data if data.weights.all() or not data.weights.any() else data.take(data.weights > 0)
        prepared, settings = prepared_rows("SMOreg", data, self.scaling), self.optimizer
        kernel = CachedKernel(*solver_inputs(self.kernel, prepared.cells, np.arange(len(data))))
        rows, coefficients, offset = RegressionSolver(
            kernel,
            prepared.targets,
            self.cost * data.weights,
            settings.tolerance,
            settings.least_step,
            settings.tube,
        ).solve(settings.sweeps_free_rows)
        vectors = prepared.cells.take(rows)
        if is_linear(self.kernel):
            vectors = SparseCells.from_dense(product(vectors.transposed(), coefficients[:, None]).T)
            rows, coefficients = rows[:0], np.ones(1)
        evaluations, cache_hits = kernel.counts()
        return SupportVectorRegression(
            preparation=prepared.preparation,
            scale=_recovered_scale(data.targets, prepared),
            prefix=_PREFIXES[self.scaling],
            kernel=self.kernel,
            vectors=vectors,
            coefficients=coefficients,
            rows=rows,
            offset=offset,
            evaluations=evaluations,
            cache_hits=cache_hits,
        )


def _recovered_scale(targets: Floats, prepared: PreparedRows) -> ClassScale:
    """As WEKA finds it from two rows, whose last bit steers a later round of boosting."""
    scale, scaled = prepared.scale, prepared.targets
    other = (scaled != scaled[0]).argmax()
    spread = (targets[0] - targets[other]) / (scaled[0] - scaled[other]) if other else 0
    if abs(spread - scale.spread) > 1e-9 * scale.spread:
        return scale
    return ClassScale(shift=float(targets[0] - spread * scaled[0]), spread=float(spread))


def _signed(value: float, noise: float) -> str:
    return f" {'+' if value >= 0 else '-'} {nonzero_num(abs(value), 4, width=12, negligible=noise)}"
