"""Merging rare labels."""

import itertools
from dataclasses import replace
from typing import Annotated, ClassVar

import numpy as np

from wekalike.plugin import Attribute, Bools, Dataset, Option
from wekalike.plugin.java import java_hash
from wekalike_plugins.common.options import Columns, InvertColumns
from wekalike_plugins.filters._empty_option import WithEmptyOption
from wekalike_plugins.filters._relabelling import Change, Relabelling, nominal_columns


class MergeInfrequentNominalValues(WithEmptyOption):
    """Merges the labels that few rows of the first batch have into one, which comes first.

    Rows are counted, whatever their weights. The class is left alone.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.filters import MergeInfrequentNominalValues
    >>> cpu = wekalike.load_dataset("cpu.with.vendor")
    >>> MergeInfrequentNominalValues(columns="vendor").fit(cpu)[1].header.attributes[0].labels[0]
    'adviser_or_four-phase_or_microdata_or_sratus'
    """

    empty_option = "columns"
    checked_with: ClassVar = "-N 12 -R first-last"

    min_count: Annotated[int, Option("-N", "Merge labels with fewer rows than this.", min=0)] = 2
    columns: Columns = ""
    invert: InvertColumns = False
    short_label: Annotated[
        bool, Option("-S", "Name the new label by a hash, and not by all the old ones.")
    ] = False

    def train(self, data: Dataset) -> Relabelling:
        changes = {}
        for column, attribute in nominal_columns(data.header, self.columns, self.invert).items():
            cells, old = data.column(column), attribute.labels
            counts = np.bincount(cells[~np.isnan(cells)].astype(np.intp), minlength=len(old))
            is_rare = counts < self.min_count
            if column != data.header.class_index and is_rare.sum() > 1:
                changes[column] = self._merged(attribute, is_rare)
        return Relabelling.of(data.header, changes, dense=True)

    def _merged(self, attribute: Attribute, is_rare: Bools) -> Change:
        merged = "_or_".join(itertools.compress(attribute.labels, is_rare))
        first = str(java_hash(merged)) if self.short_label else merged
        changed = replace(
            attribute,
            name=f"{attribute.name}_merged_infrequent_values",
            labels=(first, *itertools.compress(attribute.labels, ~is_rare)),
        )
        return Change(changed, np.where(is_rare, 0.0, np.cumsum(~is_rare)))
