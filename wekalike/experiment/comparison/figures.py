"""A comparison's figures, for its report and as files."""

import functools
import math
import re
from pathlib import Path
from typing import NamedTuple

import numpy as np

from wekalike.experiment.comparison import plots, wording
from wekalike.experiment.comparison.ranks import alike_groups, critical_difference, friedman_p_value
from wekalike.experiment.comparison.table import Table
from wekalike.plots import Plot, save_plot

_LONGEST_FILE_NAME = 60


class RankTest(NamedTuple):
    """Friedman's test, with Nemenyi's critical difference and Demšar's diagram."""

    p_value: float
    critical_difference: float
    diagram: Plot


def rank_test(table: Table) -> RankTest | None:
    """None unless two schemes have a rank."""
    titles, lines = wording.titles(table), table.ranked_lines
    ranked = {at: rank for at, rank in enumerate(table.mean_ranks) if not math.isnan(rank)}
    if len(ranked) < 2:
        return None
    ranks = np.array([[line.entries[at].rank for at in ranked] for line in lines])
    difference = critical_difference(len(ranked), len(lines), table.alpha)
    p_value = friedman_p_value(ranks)
    named = sorted((rank, titles[at]) for at, rank in ranked.items())
    if p_value <= table.alpha:
        groups = alike_groups([rank for rank, _ in named], difference)
    else:  # Nemenyi's test only follows up on a difference, and is too bold on few data sets.
        groups = [range(len(named))]
    draw = functools.partial(plots.draw_ranks, ranks=named, difference=difference, groups=groups)
    diagram = Plot("Critical-difference diagram", plots.ranks_size(len(named)), draw)
    return RankTest(p_value, difference, diagram)


def box_plots(table: Table) -> list[Plot]:
    titles = wording.titles(table)
    draw = functools.partial(plots.draw_folds, titles=titles)
    size = plots.folds_size(titles)
    return [Plot(line.name, size, functools.partial(draw, line=line)) for line in table.lines]


def write_figures(table: Table, folder: Path, file_format: str) -> list[Path]:
    # The number keeps two names apart that differ only in what a file's name cannot hold.
    named = {
        f"folds-{number}-{_as_file_name(plot.title)}": plot
        for number, plot in enumerate(box_plots(table), 1)
    }
    if test := rank_test(table):
        named["ranks"] = test.diagram
    folder.mkdir(parents=True, exist_ok=True)
    paths = [folder / f"{name}.{file_format}" for name in named]
    for path, plot in zip(paths, named.values(), strict=True):
        save_plot(plot, path)
    return paths


def _as_file_name(name: str) -> str:
    return re.sub(r"[^\w-]+", "_", name)[-_LONGEST_FILE_NAME:]
