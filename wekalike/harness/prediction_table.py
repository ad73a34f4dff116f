"""Predictions as a plain table: a saved model's for a file, or those of a run's test rows."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from wekalike.data import Header
from wekalike.errors import OptionError
from wekalike.evaluation.metrics import label_index
from wekalike.evaluation.prediction_columns import (
    Column,
    copied_column,
    held_out_columns,
    output_columns,
    table_rows,
)
from wekalike.evaluation.statistics import Evaluation
from wekalike.files import write_text
from wekalike.formats.new_rows import NewRows
from wekalike.formats.output import output_separator
from wekalike.learners.classifier import Fitted
from wekalike.learners.model import Threshold, predictions_from
from wekalike.spreadsheet import csv_text

if TYPE_CHECKING:
    from wekalike.clustering.clusterer import FittedClusterer


def prediction_table(
    fitted: Fitted, path: str, keep: Sequence[str], threshold: Threshold | None
) -> list[Sequence[object]]:
    """The head, then for each row its number, IDs, kept columns, prediction and probabilities."""
    header = fitted.header
    rows = NewRows(path, header, keep_empty_rows=True)
    copied = _copied_columns(rows, header, keep)
    distribution = fitted.distribution(rows.arranged(fitted.inputs.without_class()))
    outputs = output_columns(
        header, distribution, predictions_from(distribution, header, threshold)
    )
    return table_rows([Column("row", range(1, len(distribution) + 1)), *copied, *outputs])


def cluster_table(
    fitted: "FittedClusterer", path: str, keep: Sequence[str]
) -> list[Sequence[object]]:
    """The same for a clusterer. A row without a cluster has an empty cell."""
    rows = NewRows(path, fitted.header, keep_empty_rows=True)
    copied = _copied_columns(rows, fitted.header, keep)
    found = fitted.columns(rows.arranged(fitted.inputs))
    clusters = [None if cluster < 0 else cluster for cluster in found.pop("cluster").tolist()]
    outputs = [Column(name, cells.tolist()) for name, cells in found.items()]
    numbers = Column("row", range(1, len(clusters) + 1))
    return table_rows([numbers, *copied, Column("cluster", clusters), *outputs])


def chosen_threshold(fitted: Fitted, value: float | None, positive: str | None) -> Threshold | None:
    """What `--threshold` and `--positive` ask for, or else the model's own."""
    header = fitted.header
    if value is None:
        if positive is not None:
            raise OptionError("--positive names the label of a threshold. Add --threshold.")
        return fitted.threshold
    if not header.classes:
        raise OptionError(
            f"The class {header.class_attribute.name!r} is numeric: drop --threshold."
        )
    if not 0 <= value <= 1:
        raise OptionError(f"--threshold is a probability from 0 to 1, not {value:g}.")
    label = fitted.positive_label if positive is None else label_index(header, positive)
    if label is None:
        raise OptionError(
            f"Say with --positive which label the threshold is for: {', '.join(header.classes)}."
        )
    return Threshold(label, value)


def write_held_out(result: Evaluation, path: str) -> None:
    write_text(path, csv_text(table_rows(held_out_columns(result)), output_separator(path)))


def _copied_columns(rows: NewRows, header: Header, keep: Sequence[str]) -> list[Column]:
    present = rows.as_read.header.names
    ids = (header.names[at] for at in header.with_role("id") if header.names[at] in present)
    kept = (name for text in keep for name in ([text] if text in present else text.split(",")))
    if not (names := list(dict.fromkeys([*ids, *kept]))):
        return []
    data = rows.texts(names)
    return [copied_column(data, data.header.index_of(name)) for name in names]
