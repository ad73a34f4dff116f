"""The table of the centres of k-means."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from wekalike.plugin import Attribute, Floats, Header, Record
from wekalike.plugin.java import align_left, align_right, divide, java_length, java_text, total
from wekalike_plugins.clusterers._columns import check_shape, label_starts
from wekalike_plugins.clusterers._figures import figure, room, widest_small


class CentreTable(Record):
    """The first row of each array but `sizes` is of all rows, and the others of the clusters."""

    centres: Floats
    sizes: Floats
    magnitudes: Floats
    deviations: Floats | None
    counts: Floats | None

    def validate(self, header: Header) -> None:
        rows, width = len(self.sizes) + 1, len(header.attributes)
        check_shape((max(rows - 1, 1),), self.sizes)
        check_shape((rows, width), self.centres, self.deviations)
        check_shape((rows, label_starts(header)[-1]), self.counts)
        check_shape((width,), self.magnitudes)
        for column, attribute in enumerate(header.attributes):
            labels = self.centres[:, column]
            if attribute.is_nominal and ((labels < 0) | (labels >= len(attribute.labels))).any():
                raise ValueError("a centre has a label that the header lacks")

    def text(self, header: Header) -> str:
        attributes, count = header.attributes, len(self.sizes)
        labels = (java_length(label) + 1 for each in attributes for label in each.labels)
        left = 2 + max(9, *map(java_length, header.names), *labels)
        width = self._cell_width(header)

        def line(title: str, cells: Sequence[str], indent: int = left) -> str:
            """Without a title, a long first cell may reach into the margin."""
            first = align_right(cells[0], width + 1 + (0 if title else indent))
            others = "".join(align_right(cell, width + 1) for cell in cells[1:])
            return f"{title and align_left(title, indent)}{first}{others}"

        lines = [
            align_right("Cluster#", left + 2 * width + 2),
            line("Attribute", ["Full Data", *map(str, range(count))]),
            line("", [f"({java_text(size)})" for size in self._all_sizes()]),
            "=" * (left + (count + 1) * (width + 1)),
        ]
        starts = label_starts(header)
        for column, attribute in enumerate(attributes):
            cells = [self._cell(attribute, column, value) for value in self.centres[:, column]]
            lines.append(line(attribute.name, cells))
            if self.counts is None:
                continue
            if attribute.is_nominal:
                shares = self._shares(
                    attribute, self.counts[:, starts[column] : starts[column + 1]]
                )
                lines += [line(f"  {label}", cells, left + 1) for label, cells in shares]
            else:
                lines.append(line("", self._deviations(column)))
            lines.append("")
        return "\n".join(lines) + "\n"

    def _all_sizes(self) -> list[float]:
        return [total(self.sizes), *self.sizes.tolist()]

    def _cell(self, attribute: Attribute, column: int, value: float) -> str:
        if math.isnan(value):
            return "missing"
        if attribute.is_nominal:
            return attribute.labels[int(value)]
        return figure(value, self.magnitudes[column])

    def _deviations(self, column: int) -> list[str]:
        assert self.deviations is not None
        pairs = zip(self.centres[:, column], self.deviations[:, column], strict=True)
        return [
            "--" if math.isnan(centre) else f"+/-{figure(deviation, self.magnitudes[column])}"
            for centre, deviation in pairs
        ]

    def _shares(self, attribute: Attribute, counts: Floats) -> Iterator[tuple[str, list[str]]]:
        labels = [*attribute.labels, *["missing"] * bool(counts[0, -1] > 0)]
        sizes = self._all_sizes()
        for label, weights in zip(labels, counts.T.tolist(), strict=False):
            shares = np.nan_to_num(100 * np.array(list(map(divide, weights, sizes))), posinf=0)
            pairs = zip(weights, shares, strict=True)
            yield label, [f"{java_text(weight)} ({int(share):3}%)" for weight, share in pairs]

    def _cell_width(self, header: Header) -> int:
        width, starts = 0, label_starts(header)
        for column, attribute in enumerate(header.attributes):
            values = self.centres[1:, column]
            if attribute.labels:
                labels = np.nan_to_num(values).astype(np.intp)
                width = max(width, *(java_length(attribute.labels[at]) for at in labels))
            else:
                known = values[~np.isnan(values)].tolist()
                size = self.magnitudes[column]
                small = widest_small((figure(value, size) for value in known), size)
                width = max(width, small, *map(room, known))
        for column, attribute in enumerate(header.attributes):
            if self.counts is not None and attribute.labels:
                most = self.counts[0, starts[column] : starts[column + 1] - 1].max()
                if (length := len(java_text(most))) + 6 > width:
                    width = length + 1  # In WEKA this can narrow the cells.
        width = max(width, *(len(java_text(size)) + 2 for size in self.sizes))
        if self.counts is not None and any(each.is_numeric for each in header.attributes):
            width += 3
        return 10 if width < 9 else width
