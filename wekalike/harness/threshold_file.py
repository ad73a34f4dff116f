"""The curve that `-threshold-file` writes."""

from wekalike.data import Dataset
from wekalike.files import open_output
from wekalike.formats.csv_writer import write_csv
from wekalike.formats.output import SEPARATORS, write_data
from wekalike.formats.precision import computed_decimals
from wekalike.formats.source import extension
from wekalike.java.text import quote


def write_curve(curve: Dataset, path: str) -> None:
    """As CSV it keeps WEKA's layout, since scripts find its columns by their quoted names."""
    decimals, separator = computed_decimals([curve]), SEPARATORS.get(extension(path))
    if separator is None:
        write_data(curve, path, decimals=decimals)
        return
    with open_output(path) as stream:
        stream.write(f"{separator.join(map(quote, curve.header.names))}\n".encode())
        write_csv(curve, stream, decimals=decimals, separator=separator, missing="?", header=False)
