"""Cost matrices: their files, their text, and what each prediction costs."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from wekalike.arrays import Floats
from wekalike.data import Dataset, Header
from wekalike.errors import DataError
from wekalike.files import PathLike
from wekalike.java.numbers import nonzero_num, num, parse_double


@dataclass(frozen=True)
class CostMatrix:
    """Costs by actual and predicted class. A cell of text is arithmetic over a row's attributes."""

    cells: tuple[tuple[float | str, ...], ...]

    @classmethod
    def read(cls, path: PathLike, classes: int) -> Self:
        """Read a size line and the rows, or else lines of `actual predicted cost`."""
        text = Path(path).read_text(encoding="utf-8-sig", errors="replace")
        lines = {
            number: words
            for number, line in enumerate(text.splitlines(), 1)
            if (words := line.partition("%")[0].split())
        }
        first = next(iter(lines.values()), None)
        if first is None:
            raise DataError(f"{path} holds no costs.")
        if len(first) == 3:
            return cls(_from_overrides(lines, classes, path))
        return cls(_from_rows(lines, path))

    def check_fits(self, header: Header) -> None:
        if not header.class_attribute.is_nominal:
            raise DataError("Costs need a nominal class.")
        size = len(header.classes)
        if len(self.cells) != size or any(len(row) != size for row in self.cells):
            raise DataError(f"The class has {size} labels, so the costs must be {size} by {size}.")

    def of_rows(self, data: Dataset, predicted: Floats) -> Floats:
        """The cost of each prediction. An unclassified row costs the most that it could."""
        costs = np.zeros(len(data))
        classes = data.y
        for actual, cells in enumerate(self.cells):
            rows = np.flatnonzero(classes == actual)
            choices = np.column_stack([_cell_costs(cell, data.take(rows)) for cell in cells])
            chosen = choices[np.arange(len(rows)), np.nan_to_num(predicted[rows]).astype(np.intp)]
            costs[rows] = np.where(np.isnan(predicted[rows]), choices.max(axis=1), chosen)
        return costs

    def __str__(self) -> str:
        cells = [cell for row in self.cells for cell in row]
        # A negative cost counts elevenfold, which leaves room for its sign.
        sizes = [-11 * cell if cell < 0 else cell for cell in cells if isinstance(cell, float)]
        fractional = any(map(is_fractional, sizes))
        decimals = 2 if fractional else 0
        width = max(
            [digits_before_point(max(sizes, default=0), 4 if fractional else 1)]
            + [len(cell) for cell in cells if isinstance(cell, str)]
            + widened_lengths((cell for cell in cells if isinstance(cell, float)), decimals)
        )

        def text(cell: float | str) -> str:
            if isinstance(cell, str):
                return (cell + " " * ((width - len(cell)) // 2)).rjust(width)
            return nonzero_num(cell, decimals, width=width)

        return "".join("".join(f" {text(cell)}" for cell in row) + "\n" for row in self.cells)


def is_fractional(value: float) -> bool:
    """Whether a matrix that holds this value is printed with decimals."""
    gap = abs(value - round(value)) if math.isfinite(value) else 0
    return gap > 0 and math.log(gap) / math.log(10) >= -2


def widened_lengths(cells: Iterable[float], decimals: int) -> list[int]:
    """The lengths of those cells that need more decimals in order not to print as 0."""
    small = ((cell, nonzero_num(cell, decimals)) for cell in cells if abs(cell) < 1)
    return [len(text) for cell, text in small if text != num(cell, decimals)]


def digits_before_point(value: float, extra: int) -> int:
    """WEKA's trunc(log10(value) + extra), at least 0; its log10 of 1000 is just under 3."""
    return max(0, int(math.log(value) / math.log(10) + extra)) if 0 < value < math.inf else 0


def _cell_costs(cell: float | str, data: Dataset) -> Floats:
    if isinstance(cell, float):
        return np.full(len(data), cell)
    from wekalike.evaluation.expressions import evaluate_expression

    return evaluate_expression(cell, data)


def _from_rows(lines: dict[int, list[str]], path: PathLike) -> tuple[tuple[float | str, ...], ...]:
    (first_number, size), *rows = lines.items()
    if len(size) != 2 or not all(re.fullmatch(r"[0-9]{1,9}", word) for word in size):
        raise DataError(f"{path}, line {first_number}: expected the numbers of rows and columns.")
    height, width = map(int, size)
    if len(rows) != height:
        raise DataError(f"{path} announces {height} rows of costs, and has {len(rows)}.")
    for number, words in rows:
        if len(words) < width:
            raise DataError(f"{path}, line {number}: expected {width} costs, not {len(words)}.")
    return tuple(
        tuple(word if (cost := parse_double(word)) is None else cost for word in words[:width])
        for _, words in rows
    )


def _from_overrides(
    lines: dict[int, list[str]], classes: int, path: PathLike
) -> tuple[tuple[float, ...], ...]:
    matrix = 1 - np.eye(classes)
    indices = {float(index): index for index in range(classes)}
    for number, words in lines.items():
        actual, predicted, cost = [*map(parse_double, words), None, None][:3]
        if actual not in indices or predicted not in indices or actual == predicted:
            raise DataError(
                f"{path}, line {number}: expected two different class numbers from 0 to "
                f"{classes - 1} and a cost, or a first line with the size of a matrix."
            )
        if cost is None or not cost > 0:
            raise DataError(f"{path}, line {number}: the cost must be a number above 0.")
        matrix[indices[actual], indices[predicted]] = cost
    return tuple(map(tuple, matrix.tolist()))
