"""The data sets of each group."""

from pathlib import Path

import numpy as np

from benchmarks import selector
from wekalike import load_dataset
from wekalike.data import Attribute, Dataset, Header
from wekalike.java.random import Random

GENERATED = ("friedman1", "friedman2", "friedman3")
GROUPS = {
    "suite": selector.SETS,
    "whole": ("letter", "spambase", "waveform5000", "splice", "hypothyroid", "segment"),
    "numeric": ("housing", "autompg", "cpu", *GENERATED),
}
_BUNDLED = {"liver": "bupa", "wine": "wine"}
_GENERATED_ROWS = 1000
_NOISE = {"friedman1": 1.0, "friedman2": 125.0, "friedman3": 0.1}


def load(folders: list[Path], group: str, name: str, seed: int) -> Dataset:
    if name in GENERATED:
        from sklearn import datasets

        make = getattr(datasets, f"make_{name}")
        return _table(*make(_GENERATED_ROWS, noise=_NOISE[name], random_state=seed), Attribute("y"))
    data = load_dataset(_BUNDLED[name]) if name in _BUNDLED else selector.load(folders, name)
    if group == "suite":
        return data.take(Random(seed).permutation(len(data))[: selector.MOST_ROWS])
    return data


def large(rows: int, width: int, seed: int) -> Dataset:
    """Two classes of four clusters each, in 20 informative attributes."""
    from sklearn.datasets import make_classification

    cells, labels = make_classification(
        rows, width, n_informative=20, n_clusters_per_class=4, random_state=seed
    )
    return _table(cells.round(4), labels, Attribute.nominal("class", ["a", "b"]))


def _table(cells: np.ndarray, targets: np.ndarray, target: Attribute) -> Dataset:
    features = (Attribute(f"x{column}") for column in range(cells.shape[1]))
    header = Header("generated", (*features, target))
    return Dataset(header, np.column_stack([cells, targets])).with_class(-1)
