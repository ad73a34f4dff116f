"""One fold of a cross-validation."""

from wekalike_plugins.filters._sampling import FoldPicker


class RemoveFolds(FoldPicker):
    """Outputs the test rows of one fold of the first batch, or with -V its training rows."""
