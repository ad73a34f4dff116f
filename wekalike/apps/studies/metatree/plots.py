"""The study's two plots. This module needs matplotlib."""

from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from wekalike.apps.studies.metatree.runs import SIZES
from wekalike.apps.studies.metatree.study import TIES, Study
from wekalike.files import atomic_write
from wekalike_plugins.classifiers.meta.ensemble_selector import ENSEMBLES

# Okabe and Ito's colours, which colour-blind readers can tell apart.
_COLOURS = ("#009E73", "#0072B2", "#D55E00", "#CC79A7", "#BBBBBB")
_MARKERS = "os^D"
_PLACES = np.arange(len(SIZES))


def draw_accuracy(study: Study, path: Path) -> None:
    figure, axes = _frame("Accuracy by ensemble size", "Mean accuracy over the samples, %")
    for name, colour, marker in zip(ENSEMBLES, _COLOURS, _MARKERS, strict=False):
        means = [by_name[name] for by_name in study.accuracy.values()]
        axes.plot(_PLACES, means, color=colour, marker=marker, label=name)
    _save(figure, path)


def draw_wins(study: Study, path: Path) -> None:
    figure, axes = _frame("Wins by ensemble size", "Samples won")
    names = (*ENSEMBLES, TIES)
    width = 1 / (len(names) + 1)
    for number, (name, colour) in enumerate(zip(names, _COLOURS, strict=True)):
        shift = (number - (len(names) - 1) / 2) * width
        counts = [by_name[name] for by_name in study.wins.values()]
        axes.bar(_PLACES + shift, counts, width, color=colour, label=name)
    axes.yaxis.set_major_locator(MaxNLocator(integer=True))
    _save(figure, path)


def _frame(title: str, label: str) -> tuple[Figure, Axes]:
    figure = Figure(figsize=(7.5, 4.5), layout="constrained")
    axes = figure.add_subplot(title=title, xlabel="Trees", ylabel=label, axisbelow=True)
    axes.set_xticks(_PLACES, map(str, SIZES))
    axes.grid(axis="y", color="#E5E5E5")
    axes.spines[["top", "right"]].set_visible(False)
    return figure, axes


def _save(figure: Figure, path: Path) -> None:
    figure.legend(loc="outside lower center", ncols=len(_COLOURS), frameon=False)
    with atomic_write(path) as stream:
        figure.savefig(stream, format="png", dpi=150)
