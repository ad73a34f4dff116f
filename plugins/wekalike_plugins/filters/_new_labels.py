"""What happens to the values of a later batch for which the first batch made no label."""

import numpy as np

from wekalike.plugin import DataError, Dataset, warn
from wekalike.plugin.data import plain_text
from wekalike_plugins.common.statistics import missing_counts


def check_unlabelled_values(before: Dataset, after: Dataset) -> None:
    """Such values become missing. In the class that would hide rows from every evaluation."""
    header = before.header
    lost = missing_counts(after) - missing_counts(before)
    target = len(lost) - 1 if header.class_index is None else header.class_index
    if not lost.any():
        return
    if lost[target]:
        values = before.column(target)
        row = int(np.flatnonzero(np.isnan(after.column(target)) & ~np.isnan(values))[0])
        other = ", or name another class with -c" if header.class_index is None else ""
        raise DataError(
            f"Row {row + 1} has {plain_text(before, target, values[row], None)!r} for the "
            f"class {header.names[target]!r}, and the first batch has no such value. Filter all "
            f"rows as one batch and split them afterwards{other}."
        )
    if header.class_index is None:
        counts = [f"{lost[at]:,} in {header.names[at]!r}" for at in np.flatnonzero(lost)]
        warn(
            f"Values that the first batch lacks became missing: {', '.join(counts[:3])}"
            f"{' and more' * (len(counts) > 3)}. If one of these is the class, name it with -c."
        )
