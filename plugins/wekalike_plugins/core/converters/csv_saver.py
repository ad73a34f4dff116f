"""Any data file in, CSV out."""

from typing import Annotated, BinaryIO

from wekalike.plugin import Dataset, Option
from wekalike.plugin.files import output_separator, weka_csv_is_standard, write_csv
from wekalike_plugins.core.converters._loader import Decimals
from wekalike_plugins.core.converters._saver import Saver


class CSVSaver(Saver):
    """Writes a data file as CSV.

    Data in which WEKA would quote nothing gives WEKA's file, with ? for a missing value. Other
    data gives standard CSV, with double quotes and empty fields. Weights and relational
    attributes are refused.
    """

    endings = (".csv", ".tsv")

    separator: Annotated[
        str | None,
        Option("-F", "The separator, with \\t for a tab; by default a comma, or a tab in .tsv."),
    ] = None
    missing: Annotated[str | None, Option("-M", "The text that marks a missing value.")] = None
    no_header: Annotated[bool, Option("-N", "Leave out the line of names.")] = False
    decimals: Decimals = None

    def write(self, data: Dataset, stream: BinaryIO) -> None:
        write_csv(
            data,
            stream,
            decimals=self.decimals,
            separator=(self.separator or output_separator(self.output)).replace("\\t", "\t"),
            missing=self.missing or ("?" if weka_csv_is_standard(data) else None),
            header=not self.no_header,
        )
