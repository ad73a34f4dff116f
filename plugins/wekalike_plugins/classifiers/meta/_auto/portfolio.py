"""The learners that Auto tries, and the sizes of data on which each is affordable.

They come in the order in which a budget is spent on them. docs/auto.md has the same limits.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple, Self

import numpy as np

from wekalike.plugin import CapabilityError, Classifier, DataError, Dataset
from wekalike.plugin.roles import learn_encoding

_FEW_ROWS = 2000
_KERNEL_ROWS = 3000
_NEIGHBOUR_ROWS = 20_000
_FOREST_ROWS = 30_000
_MANY_INPUTS = 1000
_BOOSTING_WORK = 6e9  # rows times attributes times trees
_NETWORK_WORK = 1e10  # rows times weights times epochs


class Candidate(NamedTuple):
    name: str
    scheme: Classifier
    is_quadratic: bool = False
    finds_rounds: bool = False
    """Whether it stops early in the folds, and then runs as many rounds on all rows."""


class Shape(NamedTuple):
    """Of the data as the members get it, with its roles encoded."""

    rows: int
    attributes: int
    inputs: int  # with one for each label of an attribute that has three or more
    classes: int  # those that occur; 0 for a numeric class
    is_sparse: bool

    @classmethod
    def of(cls, data: Dataset) -> Self:
        sizes = [len(each.labels) for each in data.header.features]
        return cls(
            rows=len(data),
            attributes=max(1, len(sizes)),
            inputs=max(1, sum(size if size > 2 else 1 for size in sizes)),
            classes=len(np.unique(data.y)) if data.header.classes else 0,
            is_sparse=data.is_sparse,
        )

    @property
    def outputs(self) -> int:
        return self.classes if self.classes > 2 else 1

    @property
    def is_small(self) -> bool:
        return self.rows <= _FEW_ROWS and self.inputs <= _MANY_INPUTS


def portfolio(data: Dataset, seed: int) -> list[Candidate]:
    if data.header.needs_encoding:
        _, data = learn_encoding(data)
    shape = Shape.of(data)
    families = (_forests, _boosted_trees, _simple_models, _networks, _kernel_machines, _extras)
    return [
        each._replace(scheme=each.scheme.with_seed(seed)) if each.scheme.seedable else each
        for family in families
        for each in family(shape)
        if _admits(each.scheme, data)
    ]


def _admits(scheme: Classifier, data: Dataset) -> bool:
    try:
        scheme.admit(data)
    except (CapabilityError, DataError):
        return False
    return True


def _named(name: str, spec: str, **traits: bool) -> Candidate:
    """By its spec, so that only the schemes that suit the data are imported."""
    return Candidate(name, Classifier.from_spec(spec), **traits)


def _forests(shape: Shape) -> Iterator[Candidate]:
    percent = math.ceil(100 * min(1, _FOREST_ROWS / shape.rows))
    yield _named("RandomForest", f"RandomForest -P {percent}")
    if shape.classes and shape.attributes > 7 and shape.rows * shape.attributes <= 300_000:
        yield _named("RandomForest, greedier", f"RandomForest -I 60 -K {shape.attributes // 2}")


def _boosted_trees(shape: Shape) -> Iterator[Candidate]:
    """Random cuts make a smoother function, and shallow trees an almost additive one."""
    work = shape.rows * (shape.attributes + 10) * shape.outputs
    affordable = int(_BOOSTING_WORK / work)
    if shape.is_small and affordable >= 1000:
        options = _SMALL_CLASSIFIERS if shape.classes else _SMALL_REGRESSORS
        for name, own in options.items():
            yield _named(f"Boosted trees, {name}", f"GradientBoostedTrees {own}")
        return
    if affordable < 10 and shape.attributes > _MANY_INPUTS:
        return
    rounds = max(50, min(1500, affordable))
    leaves = 64 if shape.rows > _FOREST_ROWS else 24
    rate, percent = min(0.3, max(0.1, 30 / rounds)), 60 if shape.attributes <= 200 else 20
    shared = f"GradientBoostedTrees -I {rounds} -V 10 -F {percent}"
    variants = {
        "random cuts": f"-L {1.5 * rate:.2f} -N {leaves} -random-cuts",
        "best cuts": f"-L {rate if leaves > 24 else 0.7 * rate:.2f} -N {leaves} -bins 255",
    }
    if shape.rows <= _FOREST_ROWS and shape.classes <= 10:
        variants["shallow"] = f"-L {rate:.2f} -N 4 -random-cuts"
    for name, own in variants.items():
        yield _named(f"Boosted trees, {name}", f"{shared} {own}", finds_rounds=True)


_SMALL_CLASSIFIERS = {
    "random cuts": "-I 150 -L 0.12 -N 12 -F 70 -bins 32 -random-cuts",
    "best cuts": "-I 100 -N 8 -F 50 -bins 64",
    "shallow": "-I 150 -L 0.15 -N 3 -F 50 -bins 32 -random-cuts",
}
_SMALL_REGRESSORS = {
    "random cuts": "-I 600 -L 0.03 -N 12 -M 1 -P 60 -F 100 -random-cuts",
    "best cuts": "-I 300 -L 0.05 -N 6 -M 3 -F 50 -bins 64",
    "smaller": "-I 400 -L 0.05 -N 8 -M 2 -F 70 -bins 64 -random-cuts",
}


def _simple_models(shape: Shape) -> Iterator[Candidate]:
    cells = shape.rows * shape.inputs
    if not shape.classes:
        if cells * shape.inputs <= 1e10 and shape.inputs <= _MANY_INPUTS:
            yield _named("LinearRegression", "LinearRegression -S 1 -C -R 0.1")
    else:
        if shape.is_small:
            yield _named("SimpleLogistic", "SimpleLogistic -I 30")
        if shape.inputs * shape.outputs <= _MANY_INPUTS and cells * shape.outputs <= 1e8:
            yield _named("Logistic", "Logistic -R 1 -M 50")
        elif shape.is_sparse:
            yield _named("NaiveBayesMultinomial", "NaiveBayesMultinomial")
        yield _named("NaiveBayes", "NaiveBayes -K" if shape.is_small else "NaiveBayes")
    if shape.rows <= _NEIGHBOUR_ROWS and shape.rows**2 * shape.attributes <= 1e10:
        spec = "IBk" if shape.classes and shape.is_small else "IBk -K 5 -I"
        yield _named("IBk", spec, is_quadratic=True)


def _networks(shape: Shape) -> Iterator[Candidate]:
    units = 24 if shape.rows <= _NEIGHBOUR_ROWS and shape.classes <= 10 else 64
    rate, most_epochs = (0.1, 200) if shape.classes else (0.02, 1000)
    affordable = _NETWORK_WORK / (shape.rows * units * (shape.inputs + shape.outputs))
    # Long training on a middling number of rows learns their noise.
    epochs = int(min(most_epochs, affordable, max(40, 1000 * most_epochs / shape.rows)))
    if epochs >= 5 and shape.inputs <= _MANY_INPUTS:
        spec = f"MultilayerPerceptron -H {units} -N {epochs} -L {rate} -M 0.5"
        yield _named("MultilayerPerceptron", spec)


def _kernel_machines(shape: Shape) -> Iterator[Candidate]:
    """SMO calibrates a machine for each pair of classes, so many classes cost too much."""
    if shape.rows > _KERNEL_ROWS or shape.classes > 12:
        return
    if shape.inputs > _MANY_INPUTS:
        if shape.classes:
            yield _named("SMO, linear", "SMO -M", is_quadratic=True)
        return
    if not shape.classes:
        spec = f'SMOreg -C 3 -N 1 -K "RBFKernel -G {0.15 / shape.inputs:.3g}"'
        yield _named("SMOreg", spec, is_quadratic=True)
        return
    spec = f'SMO -M -C 4 -N 1 -K "RBFKernel -G {0.5 / shape.inputs:.3g}"'
    yield _named("SMO", spec, is_quadratic=True)
    if shape.is_small:
        spec = f'SMO -M -K "RBFKernel -G {1 / shape.attributes:.3g}"'
        yield _named("SMO, smoother", spec, is_quadratic=True)


def _extras(shape: Shape) -> Iterator[Candidate]:
    """Each adds little, and only on few rows."""
    if not shape.is_small or shape.attributes > 100:
        return
    if not shape.classes:
        yield _named("M5P", "M5P")
        return
    yield _named("AdaBoostM1", "AdaBoostM1 -I 30 -W J48")
    if shape.attributes <= 40:
        yield _named("BayesNet", "BayesNet -Q weka.classifiers.bayes.net.search.local.TAN")
    if shape.attributes <= 20 and shape.inputs <= 100:
        yield _named("RotationForest", "RotationForest")
