"""CSV in, ARFF out."""

from dataclasses import replace
from typing import Annotated

from wekalike.plugin import RANGE, Attribute, Dataset, Kind, Option, OptionError
from wekalike.plugin.files import (
    DEFAULT_DATE_PATTERN,
    CsvColumn,
    CsvDialect,
    date_pattern,
    read_csv,
)
from wekalike.plugin.options import range_indices
from wekalike_plugins.core.converters._loader import Loader


class CSVLoader(Loader):
    """Prints a CSV file as ARFF: `CSVLoader FILE [options]`.

    Each column's type is decided from the whole file, unless an option sets it. Where options
    overlap, -L wins, and then -N, -S, -D and -R in that order.
    """

    no_header: Annotated[
        bool, Option("-H", "The first line is data. Columns are named att1, att2 and so on.")
    ] = False
    nominal: Annotated[str, Option("-N", "Columns to make nominal.", codec=RANGE)] = ""
    labels: Annotated[
        tuple[str, ...],
        Option(
            "-L", "COLUMNS:a,b,c makes a range, or named columns, nominal with these labels first."
        ),
    ] = ()
    string: Annotated[str, Option("-S", "Columns to make strings.", codec=RANGE)] = ""
    date: Annotated[str, Option("-D", "Columns to make dates.", codec=RANGE)] = ""
    date_format: Annotated[str, Option("-format", "The pattern of the dates.")] = (
        DEFAULT_DATE_PATTERN
    )
    numeric: Annotated[
        str, Option("-R", "Columns to make numeric, or strings if they hold text.", codec=RANGE)
    ] = ""
    missing: Annotated[str, Option("-M", "The text that marks a missing value.")] = "?"
    separator: Annotated[
        str | None,
        Option("-F", "The separator, with \\t for a tab. By default the first rows decide."),
    ] = None
    quotes: Annotated[str, Option("-E", "The quote characters, with commas between.")] = "\",'"
    buffer_rows: Annotated[
        int, Option("-B", "Accepted for WEKA's scripts; every row counts.", min=1)
    ] = 100

    def load(self, path: str) -> Dataset:
        date_pattern(self.date_format).refuse_slips()
        dialect = CsvDialect(
            separator=self.separator and self.separator.replace("\\t", "\t"),
            quotes=self.quotes.replace(",", ""),
            missing=self.missing,
        )
        if self.no_header and dialect.header_line:
            raise OptionError("-H says that the file has no header, and --header-line names one.")
        if self.no_header:
            dialect = replace(dialect, header_line=0)
        return read_csv(path, dialect=dialect, choose=self._chosen_types)

    def _chosen_types(self, names: list[str]) -> dict[int, CsvColumn]:
        weakest_first = {
            Kind.NUMERIC: self.numeric,
            Kind.DATE: self.date,
            Kind.STRING: self.string,
            Kind.NOMINAL: self.nominal,
        }
        chosen = {}
        for kind, columns in weakest_first.items():
            pattern = self.date_format if kind is Kind.DATE else ""
            for column in range_indices(columns, names):
                chosen[column] = Attribute(names[column], kind, date_format=pattern)
        for specification in self.labels:
            columns, colon, listed = specification.partition(":")
            if not colon:
                raise OptionError(f"-L takes COLUMNS:a,b,c, not {specification!r}.")
            labels = [label.strip() for label in listed.split(",") if label.strip()]
            for column in range_indices(columns, names):
                chosen[column] = Attribute.nominal(names[column], labels)
        return {
            column: CsvColumn(attribute, is_strict=False) for column, attribute in chosen.items()
        }
