"""Typing the columns of a CSV file by a model, since the file declares nothing."""

from dataclasses import replace
from pathlib import Path

from wekalike.data import Attribute, Dataset, Header, Kind
from wekalike.data.conform import Inputs
from wekalike.errors import DataError
from wekalike.formats.csv_columns import CsvColumn, columns_like
from wekalike.formats.csv_dialect import CsvDialect
from wekalike.formats.csv_reader import CsvReader
from wekalike.formats.source import Opener


class CsvForModel:
    def __init__(self, opener: Opener, name: str, header: Header) -> None:
        self._relation = Path(name).name.split(".")[0]
        self._reader = CsvReader(opener, name, CsvDialect(), header)
        self._readings: dict[tuple[CsvColumn, ...], Dataset] = {}
        self._names: list[str] = []
        self.typed(Inputs.using(header, ()).without_class())

    def typed(self, inputs: Inputs) -> Dataset:
        """A column that the model ignores is text, unless all values fit its training type."""
        try:
            return self._read(inputs, as_text=frozenset())
        except DataError:
            if not inputs.ignored and not inputs.is_lenient:
                raise
        return self._read(inputs, as_text=inputs.ignored, is_strict=not inputs.is_lenient)

    def _read(self, inputs: Inputs, as_text: frozenset[int], is_strict: bool = True) -> Dataset:
        def choose(names: list[str]) -> dict[int, CsvColumn]:
            self._names = names
            return dict(enumerate(_columns(inputs, names, as_text, is_strict)))

        data = self._readings.get(_columns(inputs, self._names, as_text, is_strict))
        if data is None:
            data = self._reader.read(self._relation, choose)
            self._readings[_columns(inputs, self._names, as_text, is_strict)] = data
        return data


def _columns(
    inputs: Inputs, names: list[str], as_text: frozenset[int], is_strict: bool
) -> tuple[CsvColumn, ...]:
    attributes = inputs.header.attributes
    if inputs.is_lenient:  # Such a model has its own rule for names, and reports the file's.
        places = zip(inputs.namesakes(names), attributes, strict=True)
        found = {at: replace(each, name=names[at]) for at, each in places if at is not None}
    else:
        found = {at: each.attribute for at, each in columns_like(inputs.header, names).items()}
    text_names = {attributes[column].name for column in as_text}
    columns = []
    for at, name in enumerate(names):
        attribute = found.get(at)
        if attribute is None or attribute.name in text_names:
            columns.append(CsvColumn(Attribute(attribute.name if attribute else name, Kind.STRING)))
        elif attribute.is_nominal:  # The file's own labels, which `Inputs` then matches.
            unlabelled = replace(attribute, labels=())
            columns.append(CsvColumn(unlabelled, is_strict=False, is_verbatim=True))
        else:
            columns.append(CsvColumn(attribute, is_strict))
    return tuple(columns)
