"""Any data file in, ARFF out."""

from typing import Annotated, BinaryIO

from wekalike.plugin import Dataset, Option, OptionError
from wekalike.plugin.files import write_arff
from wekalike_plugins.core.converters._loader import Decimals
from wekalike_plugins.core.converters._saver import Saver


class ArffSaver(Saver):
    """Writes a data file as ARFF, gzipped if the name ends in .gz."""

    endings = (".arff",)

    compress: Annotated[bool, Option("-compress", "Gzip the file, whatever its name.")] = False
    decimals: Decimals = None

    def __post_init__(self) -> None:
        if self.compress and self.output is None:
            raise OptionError("-compress needs a file to write: name one with -o.")

    def write(self, data: Dataset, stream: BinaryIO) -> None:
        write_arff(data, stream, decimals=self.decimals, blank_line=self.output is None)

    def compresses(self) -> bool:
        return self.compress
