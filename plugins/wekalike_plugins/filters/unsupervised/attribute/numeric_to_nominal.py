"""Numbers as labels."""

from collections.abc import Iterable, Sequence

import numpy as np

from wekalike.plugin import Array, Attribute, Dataset, Filter, FilterModel, Floats, Header, Kind
from wekalike.plugin.data import value_text
from wekalike_plugins.common.options import Columns, InvertColumns
from wekalike_plugins.common.recoding import recode, replace_attributes
from wekalike_plugins.common.statistics import distinct_values
from wekalike_plugins.filters._bins import numeric_columns
from wekalike_plugins.filters._new_labels import check_unlabelled_values

_DECIMALS = 6


class NumberLabels(FilterModel):
    output: Header
    exact_columns: tuple[int, ...] = ()  # whose labels have all their digits

    def transform(self, data: Dataset) -> Dataset:
        sources = data.header.attributes
        indices = {
            column: {label: index for index, label in enumerate(attribute.labels)}
            for column, attribute in enumerate(self.output.attributes)
            if attribute.kind is not sources[column].kind
        }
        converted = np.isin(np.arange(len(sources)), list(indices))
        decimals = dict.fromkeys(indices, _DECIMALS) | dict.fromkeys(self.exact_columns, None)

        def convert(values: Floats, columns: Array) -> Floats:
            places = converted[columns] & ~np.isnan(values)
            # Only distinct pairs of column and value are formatted. Bits keep -0 apart from 0.
            bits, value_codes = np.unique(values[places].view(np.int64), return_inverse=True)
            own_columns = np.broadcast_to(columns, values.shape)[places]
            pairs, pair_codes = np.unique(
                own_columns * len(bits) + value_codes, return_inverse=True
            )
            pair_columns, pair_values = np.divmod(pairs, len(bits))
            numbers = bits.view(np.float64)[pair_values]
            labels = [
                indices[column].get(value_text(sources[column], number, decimals[column]), np.nan)
                for column, number in zip(pair_columns.tolist(), numbers.tolist(), strict=True)
            ]
            result = values.copy()
            result[places] = np.array(labels)[pair_codes]
            return result

        labelled = recode(data, self.output, convert)
        check_unlabelled_values(data, labelled)
        return labelled

    def used_columns(self, header: Header, outputs: Sequence[int]) -> Iterable[int]:
        return outputs


class NumericToNominal(Filter):
    """Turns numeric attributes, the class too, into nominal ones with a label for each value.

    The labels come from the first batch. They have six decimals, or all digits in an attribute
    whose values would merge or turn into 0. Any other value of a later batch becomes missing, but
    is refused in the class, which is the last attribute if none is chosen.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.filters import NumericToNominal
    >>> fitted, labelled = NumericToNominal(columns="CHMIN").fit(wekalike.load_dataset("cpu"))
    >>> labelled.header.attributes[4].labels[:4]
    ('0', '1', '2', '3')
    """

    columns: Columns = "first-last"
    invert: InvertColumns = False

    def train(self, data: Dataset) -> NumberLabels:
        columns = numeric_columns(data.header, self.columns, self.invert)
        replacements, exact_columns = {}, []
        for column, (values, _) in zip(columns, distinct_values(data, columns), strict=True):
            source, numbers = data.header.attributes[column], values.tolist()
            labels = [value_text(source, number, _DECIMALS) for number in numbers]
            if source.kind is Kind.NUMERIC and _lose_values(labels, numbers):
                labels = [value_text(source, number, None) for number in numbers]
                exact_columns.append(column)
            replacements[column] = [Attribute.nominal(source.name, labels, source.weight)]
        output, _ = replace_attributes(data.header, replacements)
        return NumberLabels(output=output, exact_columns=tuple(exact_columns))


def _lose_values(labels: list[str], numbers: list[float]) -> bool:
    by_label = dict(zip(labels, numbers, strict=True))
    return len(by_label) < len(labels) or any(by_label.get(zero) for zero in ("0", "-0"))
