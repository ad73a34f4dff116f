"""Matching the attributes of new data with those of a model, by name."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from wekalike.plugin import (
    Array,
    Attribute,
    Dataset,
    Floats,
    Header,
    align_left,
    java_length,
)
from wekalike_plugins.filters._recoding import label_table, look_up, recode

_LEAST_WIDTH = 16
_ROOM_FOR_TYPE = 12


class AttributeMapping:
    def __init__(self, model: Header, incoming: Header, key: Callable[[str], str]) -> None:
        """Names match if their keys are equal. Of several, the last counts."""
        places = {key(name): place for place, name in enumerate(incoming.names)}
        self._model, self._incoming = model, incoming
        self._namesakes = [places.get(key(name)) for name in model.names]
        self._sources = {
            column: source
            for column, source in enumerate(self._namesakes)
            if source is not None
            and _same_type(model.attributes[column], incoming.attributes[source])
        }

    def apply(self, data: Dataset) -> Dataset:
        """The rows under the model's header. What has no match there is missing."""
        width = len(self._model.attributes)
        tables = {
            column: label_table(theirs.labels, ours.labels)
            for column, (ours, theirs) in self._pairs().items()
            if ours.labels != theirs.labels
        }
        relabel = look_up(tables, width)
        matched = np.isin(np.arange(width), list(self._sources))

        def convert(values: Floats, columns: Array) -> Floats:
            return np.where(matched[columns], relabel(values, columns), np.nan)

        sources = np.array([self._sources.get(column, 0) for column in range(width)], dtype=np.intp)
        no_texts = {
            column: ()
            for column, attribute in enumerate(self._model.attributes)
            if attribute.is_pooled and column not in self._sources
        }
        header = replace(self._model, relation=data.header.relation)
        return recode(data, header, convert, sources, no_texts)

    def warnings(self) -> str:
        return "".join(
            f"[InputMappedClassifier] Warning: incoming nominal attribute {theirs.name} does not "
            f"have the same number of values as model attribute {ours.name}\n"
            for ours, theirs in self._pairs().values()
            if len(ours.labels) != len(theirs.labels)
        )

    def report(self) -> str:
        width = max(_LEAST_WIDTH, max(map(java_length, self._model.names)) + _ROOM_FOR_TYPE)
        lines = [
            "Attribute mappings:\n",
            f"{'Model attributes':<{width}}\t    Incoming attributes",
            f"{'-' * width}\t    {'-' * _LEAST_WIDTH}",
        ]
        for column, attribute in enumerate(self._model.attributes):
            lines.append(f"{align_left(_typed_name(attribute), width)}\t--> {self._match(column)}")
        return "\n".join(lines) + "\n"

    def _match(self, column: int) -> str:
        namesake = self._namesakes[column]
        if namesake is None:
            return "- missing (no match)"
        if column not in self._sources:
            return f"{namesake + 1} missing (type mis-match)"
        return f"{namesake + 1} {_typed_name(self._incoming.attributes[namesake])}"

    def _pairs(self) -> dict[int, tuple[Attribute, Attribute]]:
        return {
            column: (self._model.attributes[column], self._incoming.attributes[source])
            for column, source in self._sources.items()
        }


def _same_type(ours: Attribute, theirs: Attribute) -> bool:
    nested_differ = ours.nested and theirs.nested and ours.nested.difference_from(theirs.nested)
    return ours.kind is theirs.kind and not nested_differ


def _typed_name(attribute: Attribute) -> str:
    kind = "numeric" if attribute.is_numeric else "nominal" if attribute.is_nominal else "string"
    return f"({kind}) {attribute.name}"
