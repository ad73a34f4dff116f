"""Permutation importance: how much worse a model scores when one column is shuffled."""

import json
import math
import statistics
from dataclasses import dataclass

from wekalike.data import Dataset
from wekalike.data.cells import with_columns
from wekalike.errors import DataError, OptionError
from wekalike.evaluation.metrics import Scorer, choose_scorer
from wekalike.java.random import Random
from wekalike.learners.classifier import Fitted
from wekalike.learners.training_data import TrainingData
from wekalike.parallel import parallel_map
from wekalike.terminal import printable, text_table

DEFAULT_REPEATS = 10
_BAR_WIDTH = 20
_ON_TRAINING_DATA = (
    "These are the model's training rows, so the figures also reward what it has merely "
    "memorised. Explain it on rows that it has not seen."
)


@dataclass(frozen=True)
class Explanation:
    """What `explain` finds. Columns come in order of importance."""

    scorer: Scorer
    score: float
    """With no column shuffled."""
    rows: int
    repeats: int
    importances: dict[str, float]
    """The mean by which the score gets worse; for an error, by which it rises."""
    spreads: dict[str, float]
    """The standard deviation of that over the shuffles."""
    unused: tuple[str, ...]
    """Columns that the model does not read."""
    is_training_data: bool | None
    """None if the model has no record of its training rows."""

    def __str__(self) -> str:
        change = "Rise" if self.scorer.metric.lower_is_better else "Drop"
        lines = [
            f"The {printable(str(self.scorer))} is {self.score:.4g} on {self.rows:,} rows. "
            f"Each column was shuffled {self.repeats} times.",
            "",
            *text_table([["Column", change, "Std. dev.", ""], *self._table_rows()], "<>><"),
        ]
        if self.unused:
            lines += ["", f"The model does not read: {printable(', '.join(self.unused))}."]
        if self.is_training_data:
            lines += ["", _ON_TRAINING_DATA]
        return "\n".join(lines)

    def to_json(self) -> str:
        document = {
            "metric": self.scorer.metric.name,
            "positive": self.scorer.positive_name,
            "score": self.score,
            "rows": self.rows,
            "repeats": self.repeats,
            "training_data": self.is_training_data,
            "importances": self.importances,
            "spreads": self.spreads,
            "unused": self.unused,
            "note": _ON_TRAINING_DATA if self.is_training_data else None,
        }
        return json.dumps(document, indent=2)

    def _table_rows(self) -> list[list[str]]:
        largest = max(self.importances.values(), default=0.0)
        decimals = max(4, 2 - math.floor(math.log10(largest))) if 0 < largest < math.inf else 4
        return [
            [
                name,
                f"{drop:z.{decimals}f}",
                f"{self.spreads[name]:.{decimals}f}",
                "#" * round(_BAR_WIDTH * drop / largest) if 0 < drop <= largest < math.inf else "",
            ]
            for name, drop in self.importances.items()
            if name not in self.unused
        ]


def explain(
    fitted: Fitted,
    data: TrainingData,
    *,
    metric: str | None = None,
    positive: str | None = None,
    repeats: int = DEFAULT_REPEATS,
    seed: int = 1,
) -> Explanation:
    """Shuffle each column of labelled rows in turn, and measure how the model's score suffers.

    The rows may be a frame. The columns are the training data's, before any filter or encoding.
    """
    if repeats < 2:
        raise OptionError(f"A spread needs 2 or more repeats, not {repeats}.")
    inputs, header = fitted.inputs, fitted.header
    if not isinstance(data, Dataset):
        from wekalike.interop.frames import from_pandas

        data = from_pandas(data, like=fitted)
    data = fitted.conform(data).labelled()
    if len(data) < 2:
        raise DataError(
            f"Explaining a model needs rows with a known {header.class_attribute.name!r}, "
            f"and there are {len(data)}."
        )
    if positive is None and (usual := fitted.positive_label) is not None:
        positive = header.classes[usual]
    scorer = choose_scorer(data, metric, positive)
    targets, cells = data.targets, data.cells

    def score_of(rows: Dataset) -> float:
        distribution = fitted.raw_distribution(rows)
        return scorer(targets, data.weights, distribution, fitted.decide(distribution))

    score = score_of(data)
    if not math.isfinite(score):
        raise DataError(f"The {scorer} is undefined on these rows. Choose another metric.")

    def drops(column: int) -> list[float]:
        # All columns get the same shuffles, so that chance does less to their order.
        random, values, found = Random(seed), data.column(column), []
        for _ in range(repeats):
            shuffled = with_columns(cells, {column: values[random.permutation(len(data))]})
            rows = Dataset(
                data.header, shuffled, data.weights, pools=data.pools, sparse_rows=data.sparse_rows
            )
            found.append(score_of(rows))
        if not all(map(math.isfinite, found)):
            name = header.names[column]
            raise DataError(f"With {name!r} shuffled, the {scorer} is undefined.")
        return [scorer.merit(score) - scorer.merit(each) for each in found]

    used = [at for at in header.feature_indices if at not in inputs.ignored]
    unused = tuple(header.names[at] for at in header.feature_indices if at in inputs.ignored)
    names = (header.names[at] for at in used)
    by_name = dict(zip(names, parallel_map(drops, used, progress=True), strict=True))
    by_name |= dict.fromkeys(unused, [0.0] * repeats)
    ranked = sorted(by_name, key=lambda name: -statistics.fmean(by_name[name]))
    return Explanation(
        scorer,
        score,
        len(data),
        repeats,
        importances={name: statistics.fmean(by_name[name]) for name in ranked},
        spreads={name: statistics.stdev(by_name[name]) for name in ranked},
        unused=unused,
        is_training_data=None if fitted.training is None else fitted.training.is_of(data),
    )
