"""The two texts of a mixture."""

from collections.abc import Sequence

from wekalike.plugin import Header
from wekalike.plugin.java import align_left, align_right, java_length, java_text, num
from wekalike_plugins.clusterers._figures import figure, room, widest_small
from wekalike_plugins.clusterers._mixture import DensityModel


def listing(model: DensityModel, header: Header) -> str:
    """A paragraph per cluster."""
    mixture, parts = model.mixture, []
    for cluster, prior in enumerate(mixture.priors):
        parts.append(f"\nCluster: {cluster} Prior probability: {num(prior, 4)}\n\n")
        for column, attribute in enumerate(header.attributes):
            if attribute.is_nominal:
                counts = mixture.label_counts(column)[cluster].tolist()
                *cells, whole = (num(n, 2) if counts[-1] > 1 else java_text(n) for n in counts)
                listed = "".join(f" {cell}" for cell in cells)
                entry = f"Discrete Estimator. Counts = {listed}  (Total = {whole})"
            else:
                mean, deviation = (
                    figure(values[cluster, column], model.magnitudes[column])
                    for values in (mixture.means, mixture.deviations)
                )
                entry = f"Normal Distribution. Mean = {mean} StdDev = {deviation}"
            parts.append(f"Attribute: {attribute.name}\n{entry}\n")
    return "".join(parts)


def table(model: DensityModel, header: Header) -> str:
    """A column per cluster."""
    mixture, blocks, width = model.mixture, [], 0
    for column, attribute in enumerate(header.attributes):
        if attribute.is_nominal:
            titles = [*attribute.labels, "[total]"]
            cells = [[num(n, 4) for n in row] for row in mixture.label_counts(column).T.tolist()]
            width = max(width, *(len(cell) for row in cells for cell in row))
        else:
            titles, size = ["mean", "std. dev."], model.magnitudes[column]
            rows = mixture.means[:, column].tolist(), mixture.deviations[:, column].tolist()
            cells = [[figure(value, size) for value in row] for row in rows]
            larger = (max(abs(mean), deviation) for mean, deviation in zip(*rows, strict=True))
            width = max(width, *map(room, larger), widest_small(cells[0] + cells[1], size))
        blocks.append(zip(titles, cells, strict=True))
    labels = (java_length(label) + 2 for each in header.attributes for label in each.labels)
    left = 2 + max(9, *map(java_length, header.names), *labels)

    def line(title: str, cells: Sequence[str], indent: int = left) -> str:
        return align_left(title, indent) + "".join(align_right(cell, width + 1) for cell in cells)

    lines = [
        align_right("Cluster", left + width + 1),
        line("Attribute", list(map(str, range(model.cluster_count)))),
        line("", [f"({num(prior, 2)})" for prior in mixture.priors]),
        "=" * (left + model.cluster_count * (width + 1) + 1),
    ]
    for attribute, block in zip(header.attributes, blocks, strict=True):
        lines += [attribute.name, *(line(f"  {title}", row, left + 1) for title, row in block)]
        lines += [""] * attribute.is_numeric
    return "\n".join(lines) + "\n"
