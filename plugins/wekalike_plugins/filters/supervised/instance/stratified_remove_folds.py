"""One fold of a stratified cross-validation."""

from wekalike.plugin import Dataset, Ints
from wekalike.plugin.evaluation import stratify
from wekalike_plugins.filters._sampling import FoldPicker


class StratifiedRemoveFolds(FoldPicker):
    """Outputs the test rows of one stratified fold, or with -V its training rows."""

    supervised = True

    def arrange(self, data: Dataset, order: Ints) -> Ints:
        return stratify(data, order, self.folds)
