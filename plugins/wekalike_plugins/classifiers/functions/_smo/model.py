"""A machine for each pair of classes, and how their answers become one."""

from functools import cached_property
from itertools import combinations

import numpy as np

from wekalike.plugin import (
    Attribute,
    Dataset,
    Fitted,
    Floats,
    Header,
    Ints,
    Kernel,
    Model,
    SparseCells,
    parallel_map,
)
from wekalike_plugins.classifiers.functions._smo.layout import MachineLayout
from wekalike_plugins.classifiers.functions._smo.machines import Machines
from wekalike_plugins.common.batches import batch_slices
from wekalike_plugins.common.coupling import couple
from wekalike_plugins.common.features import sparse_features
from wekalike_plugins.common.kernels.values import KernelValues, is_linear, kernel_values
from wekalike_plugins.common.preparation import Preparation

_MOST_MARGINS_PER_TASK = 2**21
_MOST_ROWS_PER_TASK = 2048


def calibration_header(header: Header, first: int, second: int) -> Header:
    """What a pair's calibrator learns from: the margin, and which of the two classes is true."""
    labels = header.classes[first], header.classes[second]
    return Header("data", (Attribute("pred"), Attribute.nominal("class", labels)), 1)


def machine_inputs(prepared: Dataset, origins: Floats | None) -> SparseCells:
    if origins is None:
        return sparse_features(prepared)
    return SparseCells.from_dense(prepared.x - origins)


class SupportVectorModel(Model):
    preparation: Preparation
    scaling: str  # as the text calls it
    kernel: Kernel
    pairs: Ints  # the two classes of each machine; a pair without rows has none
    pair_weights: Floats
    machines: Machines
    calibrators: tuple[Fitted, ...]  # one for each machine, or none
    origins: Floats | None = None  # taken from unscaled attributes that lie far from 0

    def distribution(self, data: Dataset) -> Floats:
        classes = len(data.header.classes)
        if len(self.pairs) == 0:
            return np.full((len(data), classes), 1 / classes)
        cells = machine_inputs(self.preparation.transform(data), self.origins)
        values = self._kernel_values
        combine = self._couple if self.calibrators else self._vote

        def score(batch: slice) -> Floats:
            rows = np.arange(batch.start, batch.stop)
            return combine(self.machines.margins(cells, rows, values), classes)

        tasks = batch_slices(
            len(data), len(self.pairs), _MOST_MARGINS_PER_TASK, most=_MOST_ROWS_PER_TASK
        )
        return np.concatenate(parallel_map(score, tasks))

    def describe(self, header: Header) -> str:
        linear = is_linear(self.kernel)
        prepared = self.preparation.output(header)
        layout = MachineLayout(self.machines, prepared, linear, self.scaling, self.origins)
        numbers = {tuple(pair): number for number, pair in enumerate(self.pairs.tolist())}
        parts = [f"SMO\n\nKernel used:\n  {self.kernel.describe()}\n\n"]
        for first, second in combinations(range(len(header.classes)), 2):
            number = numbers.get((first, second))
            text = "BinarySMO: No model built yet.\n" if number is None else layout.text(number)
            if self.calibrators and number is None:
                text += "\n\nNo calibration model has been fit.\n"
            elif self.calibrators and number is not None:
                text += f"\n\nCalibration model fit to the output:\n{self.calibrators[number]}"
            labels = f"{header.classes[first]}, {header.classes[second]}"
            parts.append(f"Classifier for classes: {labels}\n\n{text}\n\n")
        return "".join(parts)

    def validate(self, header: Header) -> None:
        count = self.pair_weights.size
        if not (
            self.pair_weights.shape == (count,)
            and self.pairs.shape == (count, 2)
            and ((self.pairs >= 0) & (self.pairs < len(header.classes))).all()
            and self.machines.fits(count, len(self.preparation.output(header).features))
            and (self.origins is None or self.origins.shape == (self.machines.width,))
            and len(self.calibrators) in (0, count)
            and all(
                calibrator.header == calibration_header(header, *pair)
                for calibrator, pair in zip(self.calibrators, self.pairs.tolist(), strict=False)
            )
        ):
            raise ValueError("the machines do not fit the attributes")

    @cached_property
    def _kernel_values(self) -> KernelValues:
        return kernel_values(self.kernel, self.machines.vectors)

    def _vote(self, margins: Floats, classes: int) -> Floats:
        winners = np.where(margins > 0, self.pairs[:, 1], self.pairs[:, 0])
        cells = winners + classes * np.arange(len(margins))[:, None]
        votes = np.bincount(cells.reshape(-1), minlength=classes * len(margins))
        return votes.reshape(-1, classes) / len(self.pairs)

    def _couple(self, margins: Floats, classes: int) -> Floats:
        unknown = np.full(len(margins), np.nan)
        first_shares = np.empty(margins.shape)
        for machine, calibrator in enumerate(self.calibrators):
            rows = Dataset(calibrator.header, np.column_stack([margins[:, machine], unknown]))
            answer = calibrator.distribution(rows)
            if classes == 2:
                return answer
            first_shares[:, machine] = answer[:, 0]
        return couple(first_shares, self.pairs, self.pair_weights, classes)
