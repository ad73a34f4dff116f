"""ARFF in, canonical ARFF out."""

from typing import Annotated

from wekalike.plugin import Dataset, Option, read_arff_file, warn
from wekalike_plugins.core.converters._loader import Loader


class ArffLoader(Loader):
    """Prints an ARFF file in canonical form: `ArffLoader FILE`."""

    decimals: Annotated[
        int | None, Option("-decimal", "As in WEKA, it has no effect. ArffSaver's has.")
    ] = None

    def load(self, path: str) -> Dataset:
        if self.decimals is not None:
            warn("As in WEKA, ArffLoader prints 6 decimals whatever -decimal says. Use ArffSaver.")
        return read_arff_file(path)
