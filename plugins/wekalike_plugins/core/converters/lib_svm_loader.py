"""LibSVM in, ARFF out."""

from wekalike.plugin import Dataset
from wekalike.plugin.files import read_libsvm
from wekalike_plugins.core.converters._loader import Loader


class LibSVMLoader(Loader):
    """Prints a LibSVM file as sparse ARFF: `LibSVMLoader FILE`."""

    blank_line = False

    def load(self, path: str) -> Dataset:
        return read_libsvm(path)
