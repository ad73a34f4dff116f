"""Rerunning the study: a network, a bag of ten, and three students of that bag, on 16 data sets."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import cast

from wekalike.apps.studies.approximator.published import OTHER_FILE_NAMES, SET_NAMES, Figures
from wekalike.arrays import Array
from wekalike.data import Dataset
from wekalike.errors import DataError
from wekalike.evaluation.folds import Split, cross_validation_splits
from wekalike.formats import read_data
from wekalike.interop.bundled import dataset_names, load_dataset
from wekalike.java.arithmetic import divide, total
from wekalike.java.random import Random
from wekalike.learners.classifier import Fitted
from wekalike.parallel import parallel_map
from wekalike_plugins.classifiers.functions.two_phase_network import TwoPhaseNetwork
from wekalike_plugins.classifiers.meta.approximator import Approximator, random_winners
from wekalike_plugins.classifiers.meta.bagging import BaggedModel, Bagging

SINGLE = TwoPhaseNetwork()
TEACHER = Bagging(base=TwoPhaseNetwork(votes=True))
STUDENTS = {
    "scalar": Approximator(recipe="published", labels="scalar", base=TEACHER),
    "vector": Approximator(recipe="published", base=TEACHER),
    "default": Approximator(base=TEACHER),
}


@dataclass(frozen=True)
class Study:
    repeats: int
    folds: int
    seed: int
    sets: dict[str, Figures]  # Accuracy, agreement and storage are in percent.

    @property
    def absent(self) -> list[str]:
        return [name for name in SET_NAMES if name not in self.sets]


@dataclass(frozen=True)
class _Fold:
    name: str
    split: Split
    seed: int


def find_sets(folder: Path | None = None) -> dict[str, Dataset]:
    """Those of the study's sets that the folder holds as NAME.arff; by default the bundled ones."""
    stems = (
        dataset_names()
        if folder is None
        else [path.stem for path in folder.iterdir() if path.suffix == ".arff"]
    )
    sets = {}
    for name in SET_NAMES:
        stem = name if name in stems else OTHER_FILE_NAMES.get(name)
        if stem is None or stem not in stems:
            continue
        data = read_data(folder / f"{stem}.arff") if folder else load_dataset(stem)
        sets[name] = data.with_default_class().labelled()
        if not sets[name].header.class_attribute.is_nominal:
            raise DataError(f"The last attribute of {stem}.arff must be a nominal class.")
    if not sets:
        raise DataError(f"{folder} holds none of the study's sets: {', '.join(SET_NAMES)} (.arff).")
    return sets


def run_study(sets: dict[str, Dataset], repeats: int = 5, folds: int = 10, seed: int = 1) -> Study:
    """A set's figures do not depend on which other sets take part."""
    plan = []
    for name, data in sets.items():
        random = Random(seed)
        for _ in range(repeats):
            splits = cross_validation_splits(data, folds, random)
            plan += [_Fold(name, split, random.next_int()) for split in splits]
    results = parallel_map(lambda fold: _run_fold(sets[fold.name], fold), plan, progress=True)
    by_set = {}
    for name in sets:
        figures = mean_figures(
            result for fold, result in zip(plan, results, strict=True) if fold.name == name
        )
        units = figures["hidden_units"]
        figures["storage"] = {
            model: 100 * units[model] / units["bag"] for model in ("std", *STUDENTS)
        }
        by_set[name] = figures
    return Study(repeats, folds, seed, by_set)


def mean_figures(parts: Iterable[Figures]) -> Figures:
    every = list(parts)
    return {
        measure: {model: fmean(part[measure][model] for part in every) for model in models}
        for measure, models in every[0].items()
    }


def retained_gain(accuracy: dict[str, float]) -> dict[str, float]:
    """The percentage of the bag's lead over the single network that each student keeps."""
    lead = accuracy["bag"] - accuracy["std"]
    students = (model for model in STUDENTS if model in accuracy and lead != 0)
    return {model: 100 * (accuracy[model] - accuracy["std"]) / lead for model in students}


def _run_fold(data: Dataset, fold: _Fold) -> Figures:
    training, test = data.take(fold.split.train), data.take(fold.split.test)
    random = Random(fold.seed)
    teacher = TEACHER.with_seed(random.next_int()).fit(training)
    networks = {"std": SINGLE.with_seed(random.next_int()).fit(training)}
    for model, scheme in STUDENTS.items():
        networks[model] = scheme.with_seed(random.next_int()).student_of(teacher, training)
    predicted = {model: network.predict(test) for model, network in networks.items()}
    # Bagging itself gives a tie to the first class, and the study to a random one.
    voted = random_winners(teacher.distribution(test), random)
    members = [_units(member) for member in cast(BaggedModel, teacher.model).members]

    def percent(hits: Array) -> float:
        return divide(100 * total(test.weights[hits]), total(test.weights))

    return {
        "accuracy": {
            model: percent(labels == test.y)
            for model, labels in (predicted | {"bag": voted}).items()
        },
        "agreement": {model: percent(labels == voted) for model, labels in predicted.items()},
        "hidden_units": {model: _units(network) for model, network in networks.items()}
        | {"member": fmean(members), "bag": sum(members)},
    }


def _units(network: Fitted) -> float:
    return network.model.measures(network.header)["NumHiddenUnits"]
