"""ARFF in, canonical ARFF out."""

from wekalike.plugin import Dataset
from wekalike.plugin.files import read_arff_file
from wekalike_plugins.core.converters._loader import Loader


class ArffLoader(Loader):
    """Prints an ARFF file in canonical form: `ArffLoader FILE`."""

    def load(self, path: str) -> Dataset:
        return read_arff_file(path)
