"""One label, or a few, against the rest."""

from dataclasses import replace
from typing import Annotated, ClassVar

import numpy as np

from wekalike.plugin import RANGE, Attribute, Dataset, Filter, Option
from wekalike.plugin.options import range_indices
from wekalike_plugins.filters._relabelling import (
    Change,
    NominalColumn,
    Relabelling,
    nominal_column,
)


class MakeIndicator(Filter):
    """Replaces a nominal attribute by 1 for some of its labels, and by 0 for the others."""

    checked_with: ClassVar = "-C 3 -V 1"

    column: NominalColumn = "last"
    labels: Annotated[
        str, Option("-V", "The labels that give 1, by name or position.", codec=RANGE)
    ] = "last"
    nominal: Annotated[bool, Option("-N", "Make it nominal: neg_LABEL and pos_LABEL.")] = False

    def train(self, data: Dataset) -> Relabelling:
        column, source = nominal_column(data.header, self.column, self)
        chosen = range_indices(self.labels, source.labels)
        indicator = Attribute(source.name, weight=source.weight)
        if self.nominal:
            name = source.labels[chosen[0]] if len(chosen) == 1 else self.labels.replace(",", "_")
            indicator = replace(source, labels=(f"neg_{name}", f"pos_{name}"))
        table = np.isin(np.arange(len(source.labels)), chosen).astype(np.float64)
        return Relabelling.of(data.header, {column: Change(indicator, table)})
