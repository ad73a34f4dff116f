"""Reading rows for a fitted model: a test file, a filter's second batch, or rows to predict."""

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING

from wekalike.data import Attribute, Dataset, Header, Kind
from wekalike.data.conform import Inputs, listed
from wekalike.errors import DataError, warn
from wekalike.files import PathLike
from wekalike.formats.by_name import read_unless_csv

if TYPE_CHECKING:
    from wekalike.formats.csv_for_model import CsvForModel


class NewRows:
    """A file of new rows. It is taken in once, so it may be a pipe."""

    def __init__(
        self,
        path: PathLike,
        header: Header,
        *,
        encoding: str | None = None,
        header_line: int | None = None,
        keep_empty_rows: bool = False,
    ) -> None:
        """`header` is that of the training data. A malformed file is refused before training."""
        self.name = os.fspath(path)
        self._source: Dataset | CsvForModel
        if isinstance(source := read_unless_csv(path, encoding, header), Dataset):
            self._source = source
        else:
            from wekalike.formats import csv_for_model

            self._source = csv_for_model.CsvForModel(
                source, self.name, header, header_line, keep_empty_rows
            )
        self._training_names = header.names
        self.as_read = self.typed(Inputs.using(header, ()).without_class())

    def typed(self, inputs: Inputs) -> Dataset:
        """The file's own columns. If it declares no types, they are the model's."""
        return self._source if isinstance(self._source, Dataset) else self._source.typed(inputs)

    def arranged(self, inputs: Inputs) -> Dataset:
        """The columns of the model, as `Inputs.arrange` gives them."""
        data = self.typed(inputs)
        try:
            return inputs.arrange(data)
        except DataError as error:
            raise DataError(f"{self.name} does not fit the model. {error}") from None

    def conformed(self, inputs: Inputs) -> Dataset:
        return inputs.conform(self.arranged(inputs))

    def texts(self, names: Sequence[str]) -> Dataset:
        """These columns, as text if the file declares no types, so that 007 keeps its zeros."""
        wanted = Header("", tuple(Attribute(name, Kind.STRING) for name in dict.fromkeys(names)))
        data = self.typed(Inputs(wanted))
        return data.select([data.header.index_of(name) for name in wanted.names])

    def warn_of_extra_columns(self, inputs: Inputs) -> None:
        known = set(self._training_names)
        extra = [name for name in self.as_read.header.names if name not in known]
        if extra and not inputs.is_lenient:
            warn(
                f"{self.name}: Ignoring the columns that the training data lacks: {listed(extra)}."
            )
