"""Logistic regression that selects its own attributes."""

from typing import Annotated

import numpy as np

from wekalike.plugin import (
    CapabilityError,
    Classifier,
    Dataset,
    Floats,
    Handles,
    Header,
    Model,
    Option,
)
from wekalike_plugins.common.empty_classes import empty_classes
from wekalike_plugins.common.features import refuse_huge_values
from wekalike_plugins.common.fill_values import FillValues
from wekalike_plugins.common.inputs.columns import input_columns, input_names
from wekalike_plugins.common.logit_boost.booster import (
    FOLDS,
    AbsoluteError,
    Booster,
    BoostSettings,
    UseAic,
    WeightTrim,
)
from wekalike_plugins.common.logit_boost.design_matrix import (
    column_spans,
    design_matrix,
    filled_batches,
)
from wekalike_plugins.common.logit_boost.model import (
    BoostedLines,
    rule_out,
    validate_empty_classes,
    validate_filler,
)
from wekalike_plugins.filters.unsupervised.attribute.replace_missing_values import (
    ReplaceMissingValues,
)

_CELLS_PER_BATCH = 2**17


class SimpleLogisticModel(Model):
    filler: FillValues
    lines: BoostedLines
    rounds: int
    decimal_places: int
    empty_classes: tuple[int, ...] = ()

    def distribution(self, data: Dataset) -> Floats:
        result = np.empty((len(data), data.header.outputs))
        for rows, batch in filled_batches(data, self.filler, _CELLS_PER_BATCH):
            self.lines.write_probabilities(
                design_matrix(batch), np.arange(len(batch)), result[rows]
            )
        return rule_out(self.empty_classes, result)

    def describe(self, header: Header) -> str:
        names = input_names(header, True)
        return f"SimpleLogistic:\n{self.lines.describe(header.classes, names, self.decimal_places)}"

    def measures(self, header: Header) -> dict[str, float]:
        inputs = max(len(input_columns(header, True)), 1)
        percent_used = self.lines.used_columns / inputs * 100
        return {"AttributesUsed": percent_used, "NumIterations": self.rounds}

    def validate(self, header: Header) -> None:
        validate_filler(self.filler, header)
        validate_empty_classes(self.empty_classes, header)
        self.lines.validate(len(input_columns(header, True)), header.outputs)
        if not 0 <= self.decimal_places <= 1000:
            raise ValueError("the number of decimals is out of range")


class SimpleLogistic(Classifier):
    """Logistic regression by LogitBoost, which adds one attribute per class and round.

    Stopping early selects the attributes. Unless it is given, the number of rounds is chosen by
    five-fold cross-validation. Missing values become the mean or the most frequent label.

    Learnt figures
    --------------
    `measures()` has `NumIterations`, and `AttributesUsed` in per cent. `model.lines` has the input
    `columns` that were selected, and their `lines` by column, offset or slope, and class.

    References
    ----------
    Landwehr, Hall and Frank (2005), Logistic Model Trees. Machine Learning 59.

    Sumner, Frank and Hall (2005), Speeding Up Logistic Model Tree Induction. PKDD.

    Examples
    --------
    >>> from wekalike import load_dataset
    >>> from wekalike.classifiers import SimpleLogistic
    >>> fitted = SimpleLogistic(rounds=10).fit(load_dataset("iris"))
    >>> fitted.measures()["NumIterations"]
    10
    """

    handles = Handles.TABULAR | Handles.NOMINAL_CLASS | Handles.WEIGHTS

    rounds: Annotated[int, Option("-I", "Number of rounds; 0 or less to have it chosen.")] = 0
    use_training_error: Annotated[
        bool, Option("-S", "Choose the number of rounds by the error on the training rows.")
    ] = False
    absolute_error: AbsoluteError = False
    max_rounds: Annotated[int, Option("-M", "Most rounds to try.", min=0)] = 500
    patience: Annotated[
        int, Option("-H", "Rounds to try beyond the best so far; 0 for all.", min=0)
    ] = 50
    weight_trim: WeightTrim = 0.0
    use_aic: UseAic = False

    def options(self) -> list[str]:
        """WEKA shows a patience of 0 as the number that it stands for."""
        shown = self.replace(patience=self.patience or self.max_rounds)
        return super(SimpleLogistic, shown).options()

    def train(self, data: Dataset) -> SimpleLogisticModel:
        settings = self._settings()
        if self.rounds <= 0 and settings.criterion == "cross-validation" and len(data) < FOLDS:
            raise CapabilityError(
                f"SimpleLogistic needs {FOLDS} or more rows to cross-validate, and there are "
                f"{len(data)}. Give the number of rounds with -I, or choose it with -A."
            )
        refuse_huge_values("SimpleLogistic", data)
        filler = ReplaceMissingValues().train(data)
        cells = design_matrix(filler.transform(data))
        booster = Booster(data, cells)
        lines, rounds = booster.fit(np.arange(len(data)), booster.zero_lines(), settings)
        return SimpleLogisticModel(
            filler=filler,
            lines=BoostedLines.of(lines, column_spans(cells)),
            rounds=rounds,
            decimal_places=self.decimal_places,
            empty_classes=empty_classes(data),
        )

    def _settings(self) -> BoostSettings:
        return BoostSettings(
            rounds=self.rounds,
            criterion=(
                "aic"
                if self.use_aic
                else "training error"
                if self.use_training_error
                else "cross-validation"
            ),
            absolute_error=self.absolute_error,
            max_rounds=self.max_rounds,
            patience=self.patience or self.max_rounds,
            trim=self.weight_trim,
        )
