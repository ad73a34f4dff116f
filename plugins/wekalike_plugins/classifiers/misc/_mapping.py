"""WEKA's report on how the attributes of new data match those of a model."""

from wekalike.plugin import Attribute, Header, Inputs
from wekalike.plugin.data import same_type
from wekalike.plugin.java import align_left, java_length

_LEAST_WIDTH = 16
_ROOM_FOR_TYPE = 12


class MappingReport:
    def __init__(self, inputs: Inputs, incoming: Header) -> None:
        model = inputs.header
        self._model, self._incoming = model, incoming
        self._namesakes = inputs.namesakes(incoming.names)
        self._sources = {
            column: source
            for column, source in enumerate(self._namesakes)
            if source is not None
            and same_type(model.attributes[column], incoming.attributes[source])
        }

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


def _typed_name(attribute: Attribute) -> str:
    kind = "numeric" if attribute.is_numeric else "nominal" if attribute.is_nominal else "string"
    return f"({kind}) {attribute.name}"
