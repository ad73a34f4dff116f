"""Bayesian networks over nominal attributes."""

import math
from collections.abc import Iterable
from functools import cached_property
from typing import Annotated, Self

import numpy as np

from wekalike.plugin import (
    Bools,
    Classifier,
    Dataset,
    Filter,
    Floats,
    Handles,
    Header,
    Kind,
    Model,
    Option,
    default_scheme,
)
from wekalike.plugin.java import exp, java_text, log, row_totals
from wekalike.plugin.options import BatchSize, Debug, DecimalPlaces, SkipChecks, join_options
from wekalike_plugins.classifiers.bayes._network.bif import bif_text
from wekalike_plugins.classifiers.bayes._network.counts import NodeRows, Parents, label_counts
from wekalike_plugins.classifiers.bayes._network.scores import (
    SCORE_NAMES,
    printed_score,
    probabilities,
)
from wekalike_plugins.classifiers.bayes._network.search import NetworkSearch
from wekalike_plugins.classifiers.bayes.net.estimate.simple_estimator import SimpleEstimator
from wekalike_plugins.common.empty_classes import empty_classes, without_empty_winners
from wekalike_plugins.common.preparation import Preparation
from wekalike_plugins.filters.supervised.attribute.discretize import Discretize
from wekalike_plugins.filters.unsupervised.attribute.replace_missing_values import (
    ReplaceMissingValues,
)


class BayesNetModel(Model):
    preparation: Preparation
    parents: tuple[Parents, ...]
    cells: tuple[Floats, ...]  # by node: configuration by label, the prior count included
    totals: tuple[Floats, ...]  # by node: one per configuration
    prior_count: float
    row_count: int
    empty_classes: tuple[int, ...]
    says_ad_tree: bool

    @cached_property
    def tables(self) -> list[Floats]:
        return list(map(probabilities, self.cells, self.totals))

    def distribution(self, data: Dataset) -> Floats:
        data = self.preparation.transform(data)
        return without_empty_winners(self._posteriors, data, self.empty_classes)

    def describe(self, header: Header) -> str:
        sizes = label_counts(self.preparation.output(header))
        lines = [
            "Bayes Network Classifier",
            "Using ADTree" if self.says_ad_tree else "not using ADTree",
            f"#attributes={len(sizes)} #classindex={header.class_position}",
            "Network structure (nodes followed by parents)",
        ]
        for name, size, parents in zip(header.names, sizes, self.parents, strict=True):
            lines.append(f"{name}({size}): " + "".join(f"{header.names[at]} " for at in parents))
        for name, score in self._scores().items():
            lines.append(f"LogScore {'Bayes' if name == 'BAYES' else name}: {java_text(score)}")
        return "\n".join(lines) + "\n"

    def graph(self, header: Header) -> str:
        return bif_text(self.preparation.output(header), self.parents, self.tables)

    def measures(self, header: Header) -> dict[str, float]:
        scores = self._scores()
        # These four compare with a given network in WEKA, and are 0 without one.
        comparisons = dict.fromkeys(["ExtraArcs", "MissingArcs", "ReversedArcs", "Divergence"], 0.0)
        titles = "Bayes", "BDeu", "MDL", "AIC", "Entropy"
        return comparisons | {
            f"{title}Score": scores[title if title == "BDeu" else title.upper()] for title in titles
        }

    def validate(self, header: Header) -> None:
        prepared = self.preparation.output(header)
        if prepared.class_index != header.class_index:
            raise ValueError("the filters move the class")
        sizes = label_counts(prepared)
        nodes = zip(sizes, self.parents, self.cells, self.totals, strict=True)
        for size, parents, cells, totals in nodes:
            if not set(parents) <= set(range(len(sizes))):
                raise ValueError("a node has a parent that the data lacks")
            configurations = math.prod(sizes[parent] for parent in parents)
            if cells.shape != (configurations, size) or totals.shape != (configurations,):
                raise ValueError("a table does not fit its node")

    @cached_property
    def _logs(self) -> list[Floats]:
        return [log(table).reshape(-1) for table in self.tables]

    def _posteriors(self, data: Dataset, allowed: Bools) -> Floats:
        rows, target = NodeRows(data), data.header.class_position
        scores = np.tile(np.where(allowed, 0, -np.inf), (len(data), 1))
        for node, (parents, logs) in enumerate(zip(self.parents, self._logs, strict=True)):
            axes = (*parents, node)
            stride = rows.configurations(axes[axes.index(target) + 1 :]) if target in axes else 0
            scores += logs.take(
                rows.cells(node, parents)[:, None] + stride * np.arange(len(allowed))
            )
        best = scores.max(axis=1, keepdims=True)
        odds = exp(scores - np.where(np.isinf(best), 0, best))
        return probabilities(odds, row_totals(odds))

    def _scores(self) -> dict[str, float]:
        tables = list(zip(self.cells, self.totals, strict=True))
        return {
            name: printed_score(name, tables, self.prior_count, self.row_count)
            for name in SCORE_NAMES
        }


class BayesNet(Classifier):
    """A Bayesian network, whose arcs a search chooses. By default they are naive Bayes'.

    Numbers are cut into bins and missing values filled in first. The searches are K2, TAN and
    HillClimber. Their options, and the estimator's, follow `--` or stand in quotes with the name:
    `-Q "K2 -P 2"`. The graph is XML in the format BIF 0.3.

    Learnt figures
    --------------
    `fitted.model.parents` has the positions of each attribute's parents, and `fitted.model.tables`
    its probabilities, with a row for each combination of their labels. `fitted.measures()` has
    `BayesScore`, `BDeuScore`, `MDLScore`, `AICScore` and `EntropyScore`, which count the prior as
    data.

    References
    ----------
    Friedman, Geiger and Goldszmidt (1997), Bayesian Network Classifiers.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.classifiers import BayesNet
    >>> BayesNet(search="TAN").fit(wekalike.load_dataset("weather.nominal")).model.parents
    ((4, 1), (4,), (4, 1), (4, 0), ())
    """

    handles = Handles.TABULAR & ~Handles.DATE_ATTRIBUTES | Handles.NOMINAL_CLASS | Handles.WEIGHTS
    min_rows = 0

    debug: Debug = False
    skip_checks: SkipChecks = False
    decimal_places: DecimalPlaces = 2
    batch_size: BatchSize = "100"
    no_ad_tree: Annotated[
        bool, Option("-D", "Accepted for WEKA's scripts; it changes one printed line.")
    ] = False
    search: Annotated[NetworkSearch, Option("-Q", "The search for arcs.")] = default_scheme(
        "weka.classifiers.bayes.net.search.local.K2 -P 1"
    )
    estimator: Annotated[SimpleEstimator, Option("-E", "The estimator of the tables.")] = (
        SimpleEstimator()
    )

    @classmethod
    def from_options(cls, options: str | Iterable[str]) -> Self:
        """The search's options run from the first `--` to `-E`, and the estimator's follow that."""
        if isinstance(options, str):
            return cls.from_spec(f"{cls.full_name()} {options}")
        words = _with_tail_quoted(list(options), "-Q", until="-E")
        return super().from_options(_with_tail_quoted(words, "-E"))

    def options(self) -> list[str]:
        words = super().options()[:-4]
        for flag, part in ("-Q", self.search), ("-E", self.estimator):
            words += [flag, part.full_name(), "--", *part.options()]
        return words

    def train(self, data: Dataset) -> BayesNetModel:
        steps: list[Filter] = [Discretize()] if Kind.NUMERIC in data.header.feature_kinds else []
        preparation, data = Preparation.fit([*steps, ReplaceMissingValues()], data)
        rows = NodeRows(data)
        parents = self.search.search(rows)
        tables = [self.estimator.table(rows, node, each) for node, each in enumerate(parents)]
        return BayesNetModel(
            preparation=preparation,
            parents=tuple(parents),
            cells=tuple(cells for cells, _ in tables),
            totals=tuple(totals for _, totals in tables),
            prior_count=self.estimator.prior_count,
            row_count=len(data),
            empty_classes=empty_classes(data),
            says_ad_tree=not self.no_ad_tree,
        )


def _with_tail_quoted(words: list[str], flag: str, until: str | None = None) -> list[str]:
    """Move the words behind the first `--` into the value of `flag`, if that comes before it."""
    if "--" not in words or flag not in words[: max(words.index("--") - 1, 0)]:
        return words
    place, start = words.index(flag) + 1, words.index("--")
    if " " in words[place]:  # It has its options already.
        return words
    end = words.index(until, start) if until in words[start:] else len(words)
    spec = f"{words[place]} {join_options(words[start + 1 : end])}"
    return [*words[:place], spec, *words[place + 1 : start], *words[end:]]
