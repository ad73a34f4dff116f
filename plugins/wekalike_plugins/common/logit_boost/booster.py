"""Choosing the number of rounds, and running them."""

from dataclasses import dataclass
from typing import Annotated, Literal

import numpy as np

from wekalike.plugin import Dataset, Floats, Ints, Option, require_memory
from wekalike.plugin.evaluation import Split, fold, stratify
from wekalike_plugins.common.inputs.columns import input_columns
from wekalike_plugins.common.logit_boost._rounds import BoostingRun
from wekalike_plugins.common.logit_boost._scoring import ScoredRows
from wekalike_plugins.common.logit_boost.design_matrix import DesignMatrix

FOLDS = 5
_ARRAYS_PER_RUN = 6

AbsoluteError = Annotated[
    bool,
    Option("-P", "Cross-validate the rounds on the probabilities' mean absolute error."),
]
WeightTrim = Annotated[
    float,
    Option("-W", "Skip the lightest rows of a round, up to this share of weight.", min=0, max=1),
]
UseAic = Annotated[
    bool, Option("-A", "Choose the number of rounds by Akaike's criterion, which is quicker.")
]


@dataclass(frozen=True, kw_only=True)
class BoostSettings:
    rounds: int
    """If this is not above 0, the criterion chooses."""
    criterion: Literal["cross-validation", "aic", "training error"]
    absolute_error: bool
    max_rounds: int
    patience: int
    trim: float


class Booster:
    """Fits lines to any rows of one data set, whose encoded form is `cells`."""

    def __init__(self, data: Dataset, cells: DesignMatrix) -> None:
        self._cells = cells
        self._weights = data.weights
        self._targets = data.targets
        self._classes = data.header.outputs
        self._columns = len(input_columns(data.header, True))
        self._data = data
        size = 8 * _ARRAYS_PER_RUN * self._classes * (len(data) + self._columns)
        require_memory(size, f"Boosting {self._classes:,} classes on {len(data):,} rows")

    def zero_lines(self) -> Floats:
        return np.zeros((self._columns, 2, self._classes))

    def scored_rows(self, rows: Ints) -> ScoredRows:
        return ScoredRows(self._cells, rows, self._classes, self._targets, self._weights)

    def fit(
        self, rows: Ints, start: Floats, settings: BoostSettings, inherited: int = 0
    ) -> tuple[Floats, int]:
        """Carry on from lines that took `inherited` rounds; return new lines and their rounds."""
        scored = self.scored_rows(rows)
        if settings.rounds > 0:
            rounds = settings.rounds
        elif settings.criterion == "aic":
            trial = BoostingRun(scored, start.copy(), settings.trim)
            rounds = trial.least_aic_round(settings.max_rounds, settings.patience, inherited)
            start = self.zero_lines()  # WEKA drops what was inherited here.
        elif settings.criterion == "training error":
            rounds = self._least_error_round([Split(rows, rows)], start, settings, absolute=False)
        else:
            splits = inner_splits(self._data, rows)
            rounds = self._least_error_round(splits, start, settings, settings.absolute_error)
        lines = start.copy()
        run = BoostingRun(scored, lines, settings.trim)
        run.boost(rounds)
        return lines, run.rounds

    def _least_error_round(
        self, splits: list[Split], start: Floats, settings: BoostSettings, absolute: bool
    ) -> int:
        require_memory(8 * settings.max_rounds, f"Trying {settings.max_rounds:,} rounds")
        totals = np.zeros(settings.max_rounds + 1)
        for train, test in splits:
            trial = BoostingRun(self.scored_rows(train), start.copy(), settings.trim)
            trial.track_error(self.scored_rows(test), totals, settings.patience, absolute)
            totals = totals[: trial.rounds + 1]  # No fold goes further than the one before.
        return int(totals.argmin())


def inner_splits(data: Dataset, rows: Ints) -> list[Split]:
    """Stratified folds of the rows as they stand, without a shuffle."""
    order = rows[stratify(data.take(rows), np.arange(len(rows)), FOLDS)]
    return [fold(order, FOLDS, number) for number in range(FOLDS)]
