"""C4.5's files in, ARFF out."""

from wekalike.plugin import Dataset
from wekalike.plugin.files import read_c45
from wekalike_plugins.core.converters._loader import Loader


class C45Loader(Loader):
    """Prints C4.5's STEM.names and STEM.data as ARFF: `C45Loader STEM.names`."""

    def load(self, path: str) -> Dataset:
        return read_c45(path)
