"""An SMO that WEKA saved."""

from itertools import combinations

import numpy as np

from wekalike.plugin import Classifier, Fitted, Floats, Header, Ints, SparseCells
from wekalike.plugin.from_java import JavaObject, base_scheme, converted, options_of
from wekalike_plugins.classifiers.functions import _logistic_from_java
from wekalike_plugins.classifiers.functions._smo.from_java import (
    kernel_of,
    support_rows,
    support_vectors,
)
from wekalike_plugins.classifiers.functions._smo.machines import Machines, Solution
from wekalike_plugins.classifiers.functions._smo.model import SupportVectorModel, calibration_header
from wekalike_plugins.classifiers.functions.logistic import Logistic
from wekalike_plugins.classifiers.functions.smo import SMO
from wekalike_plugins.common.from_java import preparation_of

_SCALINGS = ("normalized", "standardized", "")


def convert(saved: JavaObject, header: Header | None) -> Fitted:
    scheme = SMO(
        **options_of(
            saved,
            no_checks="m_checksTurnedOff",
            cost="m_C",
            tolerance="m_tol",
            epsilon="m_eps",
            scaling="m_filterType",
            calibration_folds="m_numFolds",
            shuffle_seed="m_randomSeed",
        ),
        calibrate=saved.get("m_fitLogisticModels") or saved.get("m_fitCalibratorModels", False),
        kernel=kernel_of(saved, saved["m_KernelIsLinear"]),
    )
    preparation = preparation_of(saved, "m_Missing", "m_NominalToBinary", "m_Filter")
    header, table = preparation.steps[0].header, saved["m_classifiers"]
    pairs = [
        (first, second)
        for first, second in combinations(range(len(table)), 2)
        if _is_built(table[first][second])
    ]
    machines = [table[first][second] for first, second in pairs]
    calibrators = tuple(
        converted(
            machine.get("m_logistic") or machine["m_calibrator"], calibration_header(header, *pair)
        )
        for machine, pair in zip(machines, pairs, strict=True)
        if scheme.calibrate
    )
    stack = _linear_machines if saved["m_KernelIsLinear"] else _kernel_machines
    model = SupportVectorModel(
        preparation=preparation,
        scaling=_SCALINGS[scheme.scaling],
        kernel=scheme.kernel,
        pairs=np.array(pairs, dtype=np.intp).reshape(-1, 2),
        pair_weights=np.array([machine["m_sumOfWeights"] for machine in machines]),
        machines=stack(machines, preparation.output(header)),
        calibrators=calibrators,
    )
    scheme = scheme.replace(calibrator=_calibrator(saved.get("m_calibrator"), calibrators))
    return Fitted(scheme=scheme, header=header, model=model)


def _is_built(machine: JavaObject) -> bool:
    return machine["m_alpha"] is not None or machine["m_sparseWeights"] is not None


def _calibrator(untrained: JavaObject | None, calibrators: tuple[Fitted, ...]) -> Classifier:
    if untrained is None:  # WEKA 3.6 has no choice.
        return Logistic()
    if calibrators:
        return base_scheme(untrained, calibrators[0].scheme)
    if untrained.name != Logistic.full_name():
        raise untrained.not_covered("as the calibrator of an SMO without -M")
    return _logistic_from_java.scheme_of(untrained)


def _linear_machines(machines: list[JavaObject], prepared: Header) -> Machines:
    solutions, class_position = [], prepared.class_position
    for machine in machines:
        columns, weights = machine["m_sparseIndices"], machine["m_sparseWeights"]
        is_feature = columns != class_position
        places = (columns - (columns > class_position))[is_feature]
        solutions.append(_solution(machine, places, weights[is_feature], places))
    no_rows = SparseCells.from_dense(np.empty((0, len(prepared.features))))
    return Machines.stack(solutions, no_rows, linear=True)


def _kernel_machines(machines: list[JavaObject], prepared: Header) -> Machines:
    rows = [support_rows(machine) for machine in machines]
    parts = [np.empty((0, len(prepared.features)))]
    parts += (
        support_vectors(machine, own)
        for machine, own in zip(machines, rows, strict=True)
        if len(own)
    )
    # Each machine has its own copy of a row, where ours share one.
    vectors, sources = np.unique(np.concatenate(parts), axis=0, return_inverse=True)
    by_machine = np.split(sources.reshape(-1), np.cumsum([len(own) for own in rows])[:-1])
    solutions = [
        _solution(machine, places, machine["m_class"][own] * machine["m_alpha"][own], own)
        for machine, own, places in zip(machines, rows, by_machine, strict=True)
    ]
    return Machines.stack(solutions, SparseCells.from_dense(vectors), linear=False)


def _solution(machine: JavaObject, sources: Ints, coefficients: Floats, ranks: Ints) -> Solution:
    if "m_nEvals" in machine:
        counts = machine["m_nEvals"], machine["m_nCacheHits"]
    elif kernel := machine["m_kernel"]:
        counts = kernel["m_kernelEvals"], kernel["m_cacheHits"]
    else:
        counts = -1, 0
    return Solution(sources, coefficients, ranks, machine["m_b"], *counts)
