"""The page that `--html` writes of a clusterer's run."""

from functools import partial

from wekalike.clustering.clusterer import FittedClusterer, without_class
from wekalike.clustering.dendrogram_plot import dendrogram_plot
from wekalike.clustering.evaluation import ClassesToClusters, ClusterEvaluation
from wekalike.clustering.scatter_plot import scatter_plot
from wekalike.data import Dataset
from wekalike.java.numbers import num
from wekalike.markup.notebook import table
from wekalike.markup.page import page, paragraph, section
from wekalike.plots import Plot, figure_html, gallery, plots_or_advice

_MOST_CLUSTERS_LISTED = 50


def run_page(
    fitted: FittedClusterer, data: Dataset, result: ClusterEvaluation, *, are_new: bool
) -> str:
    rows = without_class(data)
    plots = [scatter_plot(rows, result)]
    if dendrogram := fitted.model.dendrogram():
        plots.insert(0, dendrogram_plot(dendrogram, None if are_new else rows))
    filled = int((result.sizes > 0).sum())
    summary = f"{len(rows):,} {'test' if are_new else 'training'} rows fall into {filled:,} "
    summary += "cluster." if filled == 1 else "clusters."
    if result.unclustered:
        summary += f" Unclustered rows: {result.unclustered:,}."
    if result.log_likelihood is not None:
        summary += f" The mean log likelihood is {num(result.log_likelihood, 5)}."
    if comparison := result.comparison:
        summary += (
            f" {comparison.error_rate:.1%} lie outside the cluster that stands for their "
            f"{comparison.attribute.name}."
        )
    return page(
        f"{fitted.scheme.display_name()} on {data.header.relation.partition('-weka.')[0]}",
        paragraph(summary),
        plots_or_advice(partial(_drawn, plots)),
        section("Clusters", _sizes(result)),
        section("Model", fitted._repr_html_()),
    )


def _drawn(plots: list[Plot | None]) -> str:
    return gallery(figure_html(*plot) for plot in plots if plot)


def _sizes(result: ClusterEvaluation) -> str:
    largest = (-result.sizes).argsort(kind="stable")[:_MOST_CLUSTERS_LISTED]
    shown = sorted(largest[result.sizes[largest] > 0].tolist())
    heads = ["Cluster", "Rows", "Share"]
    rows = [
        [str(at), f"{result.sizes[at]:,}", f"{result.sizes[at] / result.sizes.sum():.1%}"]
        for at in shown
    ]
    if comparison := result.comparison:
        heads += ["Stands for", *comparison.attribute.labels]
        rows = [row + _classes(comparison, at) for row, at in zip(rows, shown, strict=True)]
    is_cut = len(shown) < (result.sizes > 0).sum()
    return table(heads, rows) + paragraph(f"These are the {len(shown)} largest.") * bool(is_cut)


def _classes(comparison: ClassesToClusters, cluster: int) -> list[str]:
    label = (*comparison.attribute.labels, "no class")[comparison.classes[cluster]]
    return [label, *map(str, comparison.table[:, cluster].tolist())]
