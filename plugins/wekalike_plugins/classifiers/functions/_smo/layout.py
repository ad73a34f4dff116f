"""The text of one machine."""

import numpy as np

from wekalike.plugin import Floats, Header
from wekalike.plugin.java import nonzero_num, num, total
from wekalike_plugins.classifiers.functions._smo.machines import Machines

# Shares of a machine's largest coefficient, up to which another prints as 0.
_SOLVER_NOISE = 1e-3
_ROUNDING_NOISE = 1e-12


class MachineLayout:
    def __init__(
        self, machines: Machines, header: Header, linear: bool, scaling: str, origins: Floats | None
    ) -> None:
        """`header` is that of the prepared rows, and `scaling` says how they were scaled.

        The machines see those rows less the `origins`, which the text puts back.
        """
        self._machines = machines
        self._vectors = machines.vectors
        self._header = header
        self._linear = linear
        self._prefix = f"({scaling}) " if scaling else ""
        self._is_scaled = bool(scaling)
        self._origins = np.zeros(machines.width) if origins is None else origins
        self._vector_texts: dict[int, str] = {}

    def text(self, machine: int) -> str:
        terms = self._machines.terms(machine).tolist()
        threshold = self._machines.thresholds[machine]
        if self._linear:
            body, offset = self._weights(terms)
            threshold += offset
        else:
            body = self._support_vectors(terms)
        bias = f" {'-' if threshold > 0 else '+'} {num(abs(threshold), 4, width=12)}"
        count = "" if self._linear else f"\n\nNumber of support vectors: {len(terms)}"
        work = self._machines.evaluations.item(machine), self._machines.cache_hits.item(machine)
        return f"BinarySMO\n\n{body}{bias}{count}\n\n{counts_text(*work)}"

    def _weights(self, terms: list[int]) -> tuple[str, float]:
        """Their text, and their product with the origins."""
        lines, offset = [], 0.0
        for vector in self._machines.term_vectors[terms]:
            listed = slice(*self._vectors.starts[vector : vector + 2])
            columns, weights = self._vectors.columns[listed], self._vectors.values[listed]
            offset += total(weights * self._origins[columns])
            noise = weight_noise(weights, self._is_scaled)
            for column, weight in zip(columns.tolist(), weights.tolist(), strict=True):
                name = self._header.features[column].name
                lines.append(f"{_number(weight, noise)} * {self._prefix}{name}\n")
        title = "Machine linear: showing attribute weights, not support vectors.\n\n"
        return f"{title}   {' + '.join(lines)}" if lines else title, offset

    def _support_vectors(self, terms: list[int]) -> str:
        lines: list[str] = []
        noise = _SOLVER_NOISE * np.abs(self._machines.coefficients[terms]).max(initial=0)
        for term in terms:
            coefficient = self._machines.coefficients[term]
            sign = " - " if coefficient < 0 else " + " if lines else ""
            vector = self._vector_text(self._machines.term_vectors[term])
            lines.append(f"{sign}{_number(abs(coefficient), noise)} * <{vector}> * X]\n")
        return "".join(lines)

    def _vector_text(self, vector: int) -> str:
        if vector not in self._vector_texts:
            cells = ["0"] * self._vectors.width
            values = self._vectors.dense_row(vector) + self._origins
            text = num if self._is_scaled else nonzero_num
            for column in np.flatnonzero(values).tolist():
                cells[column] = text(values[column], 6)
            cells.insert(self._header.class_position, "")
            self._vector_texts[vector] = " ".join(cells)
        return self._vector_texts[vector]


def weight_noise(weights: Floats, is_scaled: bool) -> float:
    """The weights of unscaled attributes have units, so a small one can matter most."""
    return (_SOLVER_NOISE if is_scaled else _ROUNDING_NOISE) * float(np.abs(weights).max(initial=0))


def counts_text(evaluations: int, cache_hits: int) -> str:
    text = f"Number of kernel evaluations: {evaluations}"
    if evaluations <= 0:
        return text
    missed = evaluations / (max(cache_hits, 0) + evaluations)
    return f"{text} ({num((1 - missed) * 100, 3)}% cached)"


def _number(value: float, noise: float) -> str:
    return nonzero_num(value, 4, width=12, negligible=noise)
