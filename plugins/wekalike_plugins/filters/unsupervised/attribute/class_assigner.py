"""Choosing the class within a chain of filters."""

from collections.abc import Iterable, Sequence
from typing import Annotated, ClassVar

from wekalike.plugin import Dataset, Filter, FilterModel, Header, Option
from wekalike.plugin.options import single_index, text_codec

_POSITION = text_codec("INDEX", lambda text: "first" if text == "1" else text)


class ClassChoice(FilterModel):
    column: int | None

    def transform(self, data: Dataset) -> Dataset:
        return data.with_class(self.column)

    def used_columns(self, header: Header, outputs: Sequence[int]) -> Iterable[int]:
        return outputs


class ClassAssigner(Filter):
    """Chooses the class for the filters that follow it in a MultiFilter."""

    waived_checks: ClassVar = {"no peeking at the class": "the old class becomes an attribute"}

    column: Annotated[
        str,
        Option("-C", "A name, a position from 1, first or last; 0 for none.", codec=_POSITION),
    ] = "last"

    def train(self, data: Dataset) -> ClassChoice:
        has_class = self.column != "0"
        return ClassChoice(
            column=single_index(self.column, data.header.names) if has_class else None
        )
