"""The text of one machine."""

from wekalike.plugin import Header, num
from wekalike_plugins.classifiers.functions._smo.machines import Machines


class MachineLayout:
    def __init__(self, machines: Machines, header: Header, linear: bool, scaling: str) -> None:
        """`header` is that of the prepared rows, and `scaling` says how they were scaled."""
        self._machines = machines
        self._vectors = machines.vectors()
        self._header = header
        self._linear = linear
        self._prefix = f"({scaling}) " if scaling else ""
        self._vector_texts: dict[int, str] = {}

    def text(self, machine: int) -> str:
        terms = self._machines.terms(machine).tolist()
        threshold = self._machines.thresholds[machine]
        body = self._weights(terms) if self._linear else self._support_vectors(terms)
        bias = f" - {_number(threshold)}" if threshold > 0 else f" + {_number(-threshold)}"
        count = "" if self._linear else f"\n\nNumber of support vectors: {len(terms)}"
        return f"BinarySMO\n\n{body}{bias}{count}\n\n{self._counts(machine)}"

    def _weights(self, terms: list[int]) -> str:
        lines = []
        for vector in self._machines.term_vectors[terms]:
            listed = slice(*self._vectors.starts[vector : vector + 2])
            columns, weights = self._vectors.columns[listed], self._vectors.values[listed]
            for column, weight in zip(columns.tolist(), weights.tolist(), strict=True):
                name = self._header.features[column].name
                lines.append(f"{_number(weight)} * {self._prefix}{name}\n")
        title = "Machine linear: showing attribute weights, not support vectors.\n\n"
        return f"{title}   {' + '.join(lines)}" if lines else title

    def _support_vectors(self, terms: list[int]) -> str:
        lines: list[str] = []
        for term in terms:
            coefficient = self._machines.coefficients[term]
            sign = " - " if coefficient < 0 else " + " if lines else ""
            vector = self._vector_text(self._machines.term_vectors[term])
            lines.append(f"{sign}{_number(abs(coefficient))} * <{vector}> * X]\n")
        return "".join(lines)

    def _vector_text(self, vector: int) -> str:
        if vector not in self._vector_texts:
            cells = ["0"] * self._vectors.width
            listed = slice(*self._vectors.starts[vector : vector + 2])
            columns, values = self._vectors.columns[listed], self._vectors.values[listed]
            for column, value in zip(columns.tolist(), values.tolist(), strict=True):
                cells[column] = num(value, 6)
            cells.insert(self._header.class_position, "")
            self._vector_texts[vector] = " ".join(cells)
        return self._vector_texts[vector]

    def _counts(self, machine: int) -> str:
        evaluations = int(self._machines.evaluations[machine])
        text = f"Number of kernel evaluations: {evaluations}"
        if evaluations <= 0:
            return text
        missed = evaluations / (max(int(self._machines.cache_hits[machine]), 0) + evaluations)
        return f"{text} ({num((1 - missed) * 100, 3)}% cached)"


def _number(value: float) -> str:
    return num(value, 4, width=12)
