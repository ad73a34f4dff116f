"""Typing the columns of a CSV file by a model, since the file declares nothing."""

from dataclasses import replace

import numpy as np

from wekalike.data import Attribute, Dataset, Header, Kind
from wekalike.data.cells import with_columns
from wekalike.data.conform import Inputs
from wekalike.data.labels import indices_of
from wekalike.errors import DataError, warn
from wekalike.formats.csv_columns import CsvColumn, columns_like
from wekalike.formats.csv_dialect import CsvDialect
from wekalike.formats.csv_numbers import number_in, shapes_of
from wekalike.formats.csv_reader import CsvReader
from wekalike.formats.source import Opener, default_header_line


class CsvForModel:
    def __init__(
        self, opener: Opener, name: str, header: Header, line: int | None, keep_empty_rows: bool
    ) -> None:
        line = default_header_line() if line is None else line
        dialect = CsvDialect(header_line=line, keep_empty_rows=keep_empty_rows)
        self._reader = CsvReader(opener, name, dialect, header)
        self._readings: dict[tuple[CsvColumn, ...], Dataset | DataError] = {}
        self._names: list[str] = []

    def typed(self, inputs: Inputs) -> Dataset:
        """A column that the model ignores is text, unless all values fit its training type."""
        reading = self._read(inputs, as_text=frozenset())
        if isinstance(reading, DataError):
            reading = self._read(inputs, as_text=inputs.ignored)
        if isinstance(reading, DataError) and inputs.is_lenient:
            attributes = enumerate(inputs.header.attributes)
            numeric = {at for at, each in attributes if each.kind is Kind.NUMERIC}
            reading = self._read(inputs, as_text=inputs.ignored | numeric)
            if isinstance(reading, Dataset):
                return _with_numbers(reading, inputs, numeric - inputs.ignored)
        if isinstance(reading, DataError):
            raise reading
        return reading

    def _read(self, inputs: Inputs, as_text: frozenset[int]) -> Dataset | DataError:
        """The file is parsed once for each choice of types, which is usually once."""

        def choose(names: list[str]) -> dict[int, CsvColumn]:
            self._names = names
            return dict(enumerate(_columns(inputs, names, as_text)))

        reading = self._readings.get(_columns(inputs, self._names, as_text))
        if reading is None:
            try:
                reading = self._reader.read(choose=choose)
            except DataError as error:
                reading = error
            self._readings[_columns(inputs, self._names, as_text)] = reading
        return reading


def _with_numbers(data: Dataset, inputs: Inputs, wanted: set[int]) -> Dataset:
    """Text among numbers is missing, so that it spoils no other row. Text alone stays text."""
    attributes, pools, columns = list(data.header.attributes), dict(data.pools), {}
    for column, at in enumerate(inputs.namesakes(data.header.names)):
        if at is None or column not in wanted:
            continue
        shapes = shapes_of(pools[at], range(len(pools[at])))
        numbers = [number_in(text, shapes) for text in pools[at]]
        if numbers.count(None) == len(numbers):
            continue
        if None in numbers:
            name, text = attributes[at].name, pools[at][numbers.index(None)]
            warn(f"Text in the numeric column {name!r}, such as {text!r}, counts as missing.")
        columns[at] = np.array([*numbers, None], dtype=np.float64)[indices_of(data.column(at))]
        attributes[at] = Attribute(attributes[at].name)
        del pools[at]
    header = replace(data.header, attributes=tuple(attributes))
    return Dataset(header, with_columns(data.cells, columns), pools=pools)


def _columns(inputs: Inputs, names: list[str], as_text: frozenset[int]) -> tuple[CsvColumn, ...]:
    attributes = inputs.header.attributes
    if inputs.is_lenient:  # Such a model has its own rule for names, and reports the file's.
        places = zip(inputs.namesakes(names), attributes, strict=True)
        found = {at: replace(each, name=names[at]) for at, each in places if at is not None}
    else:
        found = {at: each.attribute for at, each in columns_like(inputs.header, names).items()}
    text_names = {inputs.name_key(attributes[column].name) for column in as_text}
    columns = []
    for at, name in enumerate(names):
        attribute = found.get(at)
        if attribute is None or inputs.name_key(attribute.name) in text_names:
            columns.append(CsvColumn(Attribute(attribute.name if attribute else name, Kind.STRING)))
        elif attribute.is_nominal:  # The file's own labels, which `Inputs` then matches.
            unlabelled = replace(attribute, labels=())
            columns.append(CsvColumn(unlabelled, is_strict=False, is_verbatim=True))
        else:
            columns.append(CsvColumn(attribute))
    return tuple(columns)
