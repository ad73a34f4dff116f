"""Any data file in, CSV out."""

from typing import Annotated, BinaryIO

from wekalike.plugin import Dataset, Option, write_csv
from wekalike_plugins.core.converters._loader import Decimals
from wekalike_plugins.core.converters._saver import Saver


class CSVSaver(Saver):
    """Writes a data file as CSV.

    As in WEKA, text is quoted as it is in ARFF, with single quotes and backslashes. Rows with
    weights and relational attributes are refused.
    """

    extension = ".csv"

    separator: Annotated[str, Option("-F", "The separator, with \\t for a tab.")] = ","
    missing: Annotated[str, Option("-M", "The text that marks a missing value.")] = "?"
    no_header: Annotated[bool, Option("-N", "Leave out the line of names.")] = False
    decimals: Decimals = 6

    def write(self, data: Dataset, stream: BinaryIO) -> None:
        write_csv(
            data,
            stream,
            decimals=self.decimals,
            separator=self.separator.replace("\\t", "\t"),
            missing=self.missing,
            header=not self.no_header,
            bare_names=self.output is None,
        )
