"""Any data file in, LibSVM out."""

from typing import Annotated, BinaryIO

from wekalike.plugin import Dataset, Option
from wekalike.plugin.files import write_libsvm
from wekalike.plugin.options import single_index, text_codec
from wekalike_plugins.core.converters._saver import Saver


class LibSVMSaver(Saver):
    """Writes a data file in LibSVM's format.

    Labels that are numbers are written as those, and others as their indices. Missing values,
    strings and row weights are refused.
    """

    endings = (".libsvm",)

    class_position: Annotated[
        str,
        Option(
            "-c",
            "The class: a name, a position from 1, first or last.",
            codec=text_codec("INDEX", str),
        ),
    ] = "last"

    def write(self, data: Dataset, stream: BinaryIO) -> None:
        class_index = single_index(self.class_position, data.header.names)
        write_libsvm(data.with_class(class_index), stream)
