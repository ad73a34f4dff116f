"""Labels as their numbers."""

from wekalike.plugin import Attribute, Dataset, Filter
from wekalike_plugins.common.options import Columns, IncludeClass
from wekalike_plugins.filters._relabelling import Change, Relabelling, nominal_columns


class OrdinalToNumeric(Filter):
    """Replaces each label by its place in the attribute's declaration, counted from 0."""

    include_class: IncludeClass = False
    columns: Columns = "first-last"

    def train(self, data: Dataset) -> Relabelling:
        changes = {
            column: Change(Attribute(attribute.name, weight=attribute.weight))
            for column, attribute in nominal_columns(data.header, self.columns).items()
            if self.include_class or column != data.header.class_index
        }
        return Relabelling.of(data.header, changes)
