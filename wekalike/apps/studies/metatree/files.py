"""What the study leaves in its folder: the meta-data, the meta-trees and two plots."""

from importlib.util import find_spec
from pathlib import Path

import numpy as np

from wekalike.apps.studies.metatree.metatrees import DESIGNS
from wekalike.apps.studies.metatree.study import Study
from wekalike.data import Attribute, Dataset, Header
from wekalike.errors import warn
from wekalike.files import write_text
from wekalike.formats import write_data
from wekalike_plugins.classifiers.meta.ensemble_selector import ATTRIBUTE_NAMES, ENSEMBLES

_RUNS, _ACCURACY_PLOT, _WINS_PLOT = "runs.arff", "accuracy.png", "wins.png"


def output_files(folder: Path) -> list[Path]:
    """The files that `write_study` will write. It is asked first, so it warns of missing plots."""
    names = [_RUNS, *(design.name + ending for design in DESIGNS for ending in (".arff", ".json"))]
    if _can_plot():
        names += [_ACCURACY_PLOT, _WINS_PLOT]
    else:
        warn("No plots will be drawn, since matplotlib is missing: pip install 'wekalike[plots]'")
    return [folder / name for name in names]


def write_study(study: Study, folder: Path) -> None:
    write_data(runs_data(study), folder / _RUNS)
    for name, tested in study.tested.items():
        write_data(tested.design.meta_data(study.training), folder / f"{name}.arff")
        write_text(folder / f"{name}.json", tested.tree.json_text())
    if _can_plot():
        from wekalike.apps.studies.metatree.plots import draw_accuracy, draw_wins

        draw_accuracy(study, folder / _ACCURACY_PLOT)
        draw_wins(study, folder / _WINS_PLOT)


def runs_data(study: Study) -> Dataset:
    """Every run, with where it came from. A tie has no winner."""
    set_names = [*study.sets.training, *study.sets.test]
    attributes = (
        Attribute.nominal("data_set", set_names),
        Attribute.nominal("part", ["train", "test"]),
        *map(Attribute, ["sample", "trees", *ATTRIBUTE_NAMES, *ENSEMBLES]),
        Attribute.nominal("winner", ENSEMBLES),
    )
    rows = [
        [
            set_names.index(run.data_set),
            run.data_set in study.sets.test,
            run.sample,
            run.trees,
            *run.attributes.values(),
            *run.accuracy.values(),
            ENSEMBLES.index(winner) if (winner := run.winner()) else np.nan,
        ]
        for run in (*study.training, *study.test)
    ]
    return Dataset(Header("metatree-runs", attributes), np.array(rows, dtype=np.float64))


def _can_plot() -> bool:
    return find_spec("matplotlib") is not None
