"""One-hot coding."""

from wekalike.plugin import Dataset, Filter
from wekalike.plugin.options import range_indices
from wekalike_plugins.common.indicators import AllLabels, Indicators, NominalIndicators, one_hot
from wekalike_plugins.common.options import Columns, InvertColumns, SpreadWeight


class NominalToBinary(Filter):
    """Replaces each nominal attribute but the class by one 0/1 attribute per label.

    An attribute with two labels gives just the indicator of the second.
    """

    nominal: NominalIndicators = False
    all_labels: AllLabels = False
    columns: Columns = "first-last"
    invert: InvertColumns = False
    spread_weight: SpreadWeight = False

    def train(self, data: Dataset) -> Indicators:
        return one_hot(
            data.header,
            range_indices(self.columns, data.header.names, invert=self.invert),
            nominal=self.nominal,
            all_labels=self.all_labels,
            spread_weight=self.spread_weight,
        )
