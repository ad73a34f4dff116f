"""An SMOreg that WEKA saved."""

import numpy as np

from wekalike.plugin import Fitted, Header, SparseCells
from wekalike.plugin.from_java import JavaObject, options_of
from wekalike_plugins.classifiers.functions._kernel_regression import ClassScale
from wekalike_plugins.classifiers.functions._smo.from_java import (
    kernel_of,
    support_rows,
    support_vectors,
)
from wekalike_plugins.classifiers.functions.smoreg import SMOreg, SupportVectorRegression
from wekalike_plugins.classifiers.functions.support_vector.reg_smo_improved import RegSMOImproved
from wekalike_plugins.common.from_java import part_of, preparation_of
from wekalike_plugins.common.kernels.values import is_linear

_PREFIXES = ("(normalized) ", "(standardized) ", "")
_SOLVER_FIELDS = {
    "tolerance": "m_fTolerance",
    "sweeps_free_rows": "m_bUseVariant1",
    "least_step": "m_eps",
    "tube": "m_epsilon",
    "unused_seed": "m_nSeed",
}


def convert(saved: JavaObject, header: Header | None) -> Fitted:
    machine = saved["m_optimizer"]
    scheme = SMOreg(
        **options_of(saved, cost="m_C", scaling="m_filterType"),
        optimizer=part_of(machine, {RegSMOImproved: _SOLVER_FIELDS}),
        kernel=kernel_of(saved, machine["m_weights"] is not None),
    )
    if is_linear(scheme.kernel):
        rows, coefficients = np.empty(0, dtype=np.intp), np.ones(1)
        vectors = np.delete(machine["m_weights"], machine["m_classIndex"])[None]
    else:
        rows = support_rows(machine)
        coefficients = machine["m_alpha"][rows] - machine["m_alphaStar"][rows]
        vectors = support_vectors(machine, rows)
    preparation = preparation_of(saved, "m_Missing", "m_NominalToBinary", "m_Filter")
    model = SupportVectorRegression(
        preparation=preparation,
        scale=ClassScale(shift=saved["m_x0"], spread=saved["m_x1"]),
        prefix=_PREFIXES[scheme.scaling],
        kernel=scheme.kernel,
        vectors=SparseCells.from_dense(vectors),
        coefficients=coefficients,
        rows=rows,
        offset=-machine["m_b"],
        evaluations=machine["m_nEvals"],
        cache_hits=machine["m_nCacheHits"],
    )
    return Fitted(scheme=scheme, header=preparation.steps[0].header, model=model)
