"""The two texts of a naive Bayes model."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from wekalike.plugin import Attribute, Floats
from wekalike.plugin.java import align_left, align_right, java_length, java_text, nonzero_num, num
from wekalike_plugins.classifiers.bayes._estimates import (
    Estimates,
    KernelEstimates,
    LabelCounts,
    NormalEstimates,
    NumberEstimates,
)

_TITLE = "Naive Bayes Classifier"
_LEAST_TITLE_WIDTH = 12
_NOISE = 1e-6  # of a precision: what rounding leaves of a mean of 0


class Feature(NamedTuple):
    """An attribute, and where its estimates are."""

    column: int
    attribute: Attribute
    estimates: Estimates
    place: int


class _Block(NamedTuple):
    """An attribute's rows in the table, and the widths that they ask for."""

    rows: list[tuple[str, list[str]]]
    title_width: int
    cell_width: int


def table_layout(classes: Sequence[str], priors: Floats, features: Sequence[Feature]) -> str:
    """A column per class, and a block of rows per attribute."""
    blocks = [_block(feature) for feature in features]
    names = [feature.attribute.name for feature in features]
    prior_cells = [f"({num(prior, 2)})" for prior in priors]
    cell_width = 1 + max([_widest([*classes, *prior_cells]), *(b.cell_width for b in blocks)])
    title_width = 2 + max(_LEAST_TITLE_WIDTH, _widest(names), *(b.title_width for b in blocks))

    def line(title: str, cells: Sequence[str], width: int) -> str:
        return align_left(title, width) + "".join(align_right(cell, cell_width) for cell in cells)

    lines = [
        f"{_TITLE}\n",
        align_right("Class", title_width + cell_width),
        line("Attribute", classes, title_width),
        line("", prior_cells, title_width),
        "=" * (title_width + len(classes) * cell_width + 1),
    ]
    for name, block in zip(names, blocks, strict=True):
        rows = (line(f"  {title}", cells, title_width + 1) for title, cells in block.rows)
        lines += [name, *rows, ""]
    return "\n".join(lines) + "\n"


def _widest(texts: Sequence[str]) -> int:
    return max(map(java_length, texts), default=0)


def _block(feature: Feature) -> _Block:
    estimates = feature.estimates
    if isinstance(estimates, LabelCounts):
        return _label_block(estimates, feature.place, feature.attribute.labels)
    if isinstance(estimates, NormalEstimates):
        return _normal_block(estimates, feature.place)
    return _kernel_block(estimates, feature.place)


def _label_block(estimates: LabelCounts, place: int, labels: Sequence[str]) -> _Block:
    counts = [*estimates.of(place).tolist(), estimates.totals[place].tolist()]
    cells = [list(map(java_text, row)) for row in counts]
    rows = list(zip([*labels, "[total]"], cells, strict=True))
    return _Block(rows, _widest(labels) + 2, max(map(_widest, cells)))


def _normal_block(estimates: NormalEstimates, place: int) -> _Block:
    means, precision = estimates.means[place].tolist(), float(estimates.precisions[place])
    rows = [
        ("mean", [_position(mean, precision) for mean in means]),
        ("std. dev.", _deviations(estimates, place)),
        ("weight sum", [nonzero_num(value, 4) for value in estimates.totals[place].tolist()]),
        ("precision", [nonzero_num(precision, 4)] * len(means)),
    ]
    width = max(_number_width(max(abs(mean), precision)) for mean in means)
    return _Block(rows, 0, max(width, _widest_small(rows)))


def _deviations(estimates: NumberEstimates, place: int, width: int | None = None) -> list[str]:
    """That of a class without values is only a stand-in, and may print as 0."""
    pairs = zip(estimates.deviations[place].tolist(), estimates.totals[place].tolist(), strict=True)
    return [(nonzero_num if total else num)(value, 4, width=width) for value, total in pairs]


def _position(value: float, precision: float) -> str:
    return nonzero_num(value, 4, negligible=_NOISE * precision)


def _widest_small(rows: list[tuple[str, list[str]]]) -> int:
    """Of the cells that have more than the usual decimals, for which WEKA's widths have no room."""
    return max(
        (len(cell) for _, cells in rows for cell in cells if "0.0000" in cell[:7]), default=0
    )


def _number_width(magnitude: float) -> int:
    return int(math.log(magnitude) / math.log(10) + 6) if 1 <= magnitude < math.inf else 7


def _kernel_block(estimates: KernelEstimates, place: int) -> _Block:
    mixtures, precision = estimates.mixtures(place), estimates.precisions[place]
    columns = [
        [
            f"{_position(centre, precision)} ({nonzero_num(weight, 1)})"
            for centre, weight in zip(mixture.centres, mixture.weights, strict=True)
        ]
        for mixture in mixtures
    ]
    rows = [
        ("[# kernels]", [str(len(column)) for column in columns]),
        ("[std. dev]", _deviations(estimates, place)),
        ("[precision]", [nonzero_num(precision, 4)] * len(mixtures)),
    ]
    for number in range(max(map(len, columns))):
        cells = [
            column[number] if number < len(column) else "--" if column else "0"
            for column in columns
        ]
        rows.append((f"K{number + 1}: mean (weight)", cells))
    return _Block(rows, len(rows[-1][0]), max(_widest_small(rows[:3]), *map(_widest, columns)))


def list_layout(classes: Sequence[str], priors: Floats, features: Sequence[Feature]) -> str:
    """A paragraph per class, with an entry per attribute."""
    shown = [feature for feature in features if feature.attribute.weight > 0]
    entries = [_entries(feature) for feature in shown]
    parts = [_TITLE]
    for label, (name, prior) in enumerate(zip(classes, priors, strict=True)):
        parts.append(f"\n\nClass {name}: Prior probability = {num(prior, 2, width=4)}\n\n")
        for feature, by_class in zip(shown, entries, strict=True):
            parts.append(f"{feature.attribute.name}:  {by_class[label]}\n")
    return "".join(parts)


def _entries(feature: Feature) -> list[str]:
    estimates, place = feature.estimates, feature.place
    if isinstance(estimates, LabelCounts):
        return list(map(_label_entry, estimates.of(place).T, estimates.totals[place]))
    precision = f"Precision = {java_text(estimates.precisions[place])}"
    if isinstance(estimates, KernelEstimates):
        return _kernel_entries(estimates, place, precision)
    figures = zip(
        estimates.means[place], _deviations(estimates, place), estimates.totals[place], strict=True
    )
    return [
        f"Normal Distribution. Mean = {_position(mean, estimates.precisions[place])} "
        f"StandardDev = {deviation} WeightSum = {nonzero_num(total, 4)} {precision}"
        for mean, deviation, total in figures
    ]


def _label_entry(counts: Floats, total: float) -> str:
    def text(count: float) -> str:
        return num(count, 2) if total > 1 else java_text(count)

    listed = "".join(f" {text(count)}" for count in counts)
    return f"Discrete Estimator. Counts = {listed}  (Total = {text(total)})"


def _kernel_entries(estimates: KernelEstimates, place: int, precision: str) -> list[str]:
    def listed(values: Floats) -> str:
        return "".join(f" {java_text(value)}" for value in values)

    entries = []
    deviations = _deviations(estimates, place, width=6)
    parts = zip(estimates.mixtures(place), deviations, estimates.weighted[place], strict=True)
    for mixture, deviation, weighted in parts:
        count = len(mixture.centres)
        means = f"Means ={listed(mixture.centres)}" if count else "Mean = 0"
        weights = f"\nWeights = {listed(mixture.weights)}" if weighted else ""
        entries.append(
            f"{count} Normal Kernels. \nStandardDev = {deviation} {precision}  \n{means}{weights}"
        )
    return entries
