"""A table of the class by the labels of a few attributes."""

from typing import Annotated, Literal, Self

import numpy as np

from wekalike.plugin import (
    Bools,
    Classifier,
    Dataset,
    Fitted,
    FittedFilter,
    Floats,
    Handles,
    Header,
    Inputs,
    Int32s,
    Model,
    Option,
    OptionError,
    Search,
)
from wekalike.plugin.ensembles import normalised
from wekalike.plugin.java import align_left, java_length, java_text
from wekalike_plugins.attribute_selection.best_first import BestFirst
from wekalike_plugins.classifiers.rules._table._entries import filled_table
from wekalike_plugins.classifiers.rules._table.keys import entries_of, key_rows
from wekalike_plugins.classifiers.rules._table.scorer import TableScorer
from wekalike_plugins.classifiers.rules.zero_r import constant_model
from wekalike_plugins.common.empty_classes import empty_classes, without_empty_winners
from wekalike_plugins.filters.supervised.attribute.discretize import Discretize
from wekalike_plugins.filters.unsupervised.attribute import discretize as unsupervised


class DecisionTableModel(Model):
    discretizer: FittedFilter
    columns: tuple[int, ...]
    keys: Int32s  # entry by column, in order of creation: the label from 1, or 0 if missing
    outputs: Floats  # by entry: the probabilities, or the mean
    default: Floats  # for a row without an entry
    neighbours: Fitted | None  # or else
    empty_classes: tuple[int, ...]
    row_count: int
    search: Search  # with its options as they are afterwards
    search_text: str
    folds: int
    prints_rules: bool

    def distribution(self, data: Dataset) -> Floats:
        return without_empty_winners(
            self._look_up, self.discretizer.transform(data), self.empty_classes
        )

    def describe(self, header: Header) -> str:
        folds = "leave one out" if self.folds == 1 else f"{self.folds} fold"
        numbers = ",".join(str(column + 1) for column in (*self.columns, header.class_position))
        return (
            f"Decision Table:\n\nNumber of training instances: {self.row_count}\n"
            f"Number of Rules : {len(self.keys)}\n"
            f"Non matches covered by {'IB1' if self.neighbours else 'Majority class'}.\n"
            f"{self.search_text}Evaluation (for feature selection): CV ({folds}) \n"
            f"Feature set: {numbers}{self._rules_text() if self.prints_rules else ''}"
        )

    def measures(self, header: Header) -> dict[str, float]:
        return {"NumRules": len(self.keys)}

    def inputs(self, header: Header) -> Inputs:
        return Inputs.using(header, self.columns)

    def validate(self, header: Header) -> None:
        if not (
            set(self.columns) <= set(header.feature_indices)
            and self.keys.shape == (len(self.outputs), len(self.columns))
            and self.outputs.shape[1:] == self.default.shape == (header.outputs,)
            and self.row_count >= len(self.keys) > 0
        ):
            raise ValueError("the table does not fit the attributes")
        sizes = [len(self.discretizer.output.attributes[at].labels) for at in self.columns]
        if ((self.keys < 0) | (self.keys > sizes)).any():
            raise ValueError("the table has a label that its attribute lacks")

    def _look_up(self, data: Dataset, allowed: Bools) -> Floats:
        size = len(self.keys)
        numbers, count = entries_of(np.vstack([self.keys, key_rows(data, self.columns)]))
        places = np.full(count, size)
        places[numbers[:size]] = np.arange(size)
        entries = places[numbers[size:]]
        outputs = np.vstack([self.outputs, self.default])[entries]
        if self.neighbours:
            unmatched = _reduced(data.take(entries == size), self.columns)
            outputs[entries == size] = self.neighbours.raw_distribution(unmatched)
        return outputs if allowed.all() else normalised(outputs * allowed)

    def _rules_text(self) -> str:
        header = self.discretizer.output
        attributes, target = [header.attributes[at] for at in self.columns], header.class_attribute
        words = (word for each in (*attributes, target) for word in (each.name, *each.labels))
        width = max(map(java_length, words)) + 1
        head = "".join(align_left(each.name, width) for each in attributes) + f"{target.name}  "
        bar = "=" * (java_length(head) + 10)
        cells = [[align_left(word, width) for word in ("?", *each.labels)] for each in attributes]
        if target.is_nominal:
            allowed = ~np.isin(range(header.outputs), self.empty_classes)
            answers = [target.labels[label] for label in (self.outputs * allowed).argmax(axis=1)]
        else:
            answers = list(map(java_text, self.outputs[:, 0].tolist()))
        lines = [
            "".join(map(list.__getitem__, cells, self.keys[entry].tolist())) + answers[entry]
            for entry in self._printing_order(header)
        ]
        return "\n".join(["\n\nRules:", bar, head, bar, *lines, bar, "\n"])

    def _printing_order(self, header: Header) -> list[int]:
        """That of WEKA's hash table."""
        places, class_place = np.arange(len(self.columns)), len(self.columns)
        if len(self.columns) == len(header.features):
            places, class_place = np.array(self.columns, np.intp), header.class_position
        hashes = np.where(self.keys == 0, 13, 5 * self.keys) @ places + 13 * class_place
        return list(np.argsort(hashes % int(1.5 * self.row_count), kind="stable")[::-1])


class DecisionTable(Classifier):
    """Looks rows up in a table over the few attributes that cross-validate best.

    Numbers are cut into bins first. A row without an entry gets the class shares, or the mean, of
    all rows.

    Learnt figures
    --------------
    `fitted.model.columns` has the positions of the table's attributes, and `fitted.measures()` the
    number of entries as `NumRules`.

    References
    ----------
    Ron Kohavi (1995), The Power of Decision Tables.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.classifiers import DecisionTable
    >>> fitted = DecisionTable().fit(wekalike.load_dataset("iris"))
    >>> fitted.model.columns, fitted.measures()
    ((3,), {'NumRules': 3})
    """

    handles = Handles.TABULAR | Handles.ANY_CLASS | Handles.WEIGHTS

    folds: Annotated[int, Option("-X", "Folds that judge a subset; 1 leaves one out.", min=1)] = 1
    measure: Annotated[
        Literal["acc", "rmse", "mae", "auc"] | None,
        Option("-E", "What judges a subset. By default acc, or rmse for a numeric class."),
    ] = None
    use_neighbours: Annotated[
        bool, Option("-I", "Predict a row without an entry from its nearest neighbours.")
    ] = False
    print_rules: Annotated[bool, Option("-R", "Print the table.")] = False
    search: Annotated[Search, Option("-S", "The search among subsets.")] = BestFirst()

    def __post_init__(self) -> None:
        if not self.search.takes_subsets or getattr(self.search, "ranks", False):
            raise OptionError(
                "DecisionTable -S needs a search that finds a subset and does not rank, such as "
                "BestFirst, or GreedyStepwise without -R."
            )

    def capabilities(self) -> Handles:
        needs_labels = self.measure in ("acc", "auc")
        return (
            self.handles & ~(Handles.NUMERIC_CLASS | Handles.DATE_CLASS)
            if needs_labels
            else self.handles
        )

    def display_name(self) -> str:
        return f"DecisionTable -E {self.measure}" if self.measure else "DecisionTable"

    def train(self, data: Dataset) -> DecisionTableModel:
        classes = len(data.header.classes)
        binning = Discretize(better_encoding=True) if classes else unsupervised.Discretize()
        discretizer, data = binning.fit(data)
        memory = None
        if isinstance(self.search, BestFirst):
            memory = self.search.cache_size * len(data.header.attributes)
        measure = self.measure or ("acc" if classes else "rmse")
        scorer = TableScorer(data, measure, self.folds, memory)
        found = self.search.search(scorer, data.header)
        columns, default = tuple(sorted(map(int, found.columns))), constant_model(data).prediction
        data = data.take(scorer.order)
        keys = key_rows(data, columns)
        numbers, size = entries_of(keys)
        firsts = np.sort(np.unique(numbers, return_index=True)[1])
        table = filled_table(numbers, size, data.targets, data.weights, classes)[numbers[firsts]]
        return DecisionTableModel(
            discretizer=discretizer,
            columns=columns,
            keys=keys[firsts],
            outputs=normalised(table) if classes else _means(table, default),
            default=default,
            neighbours=_neighbour_model(_reduced(data, columns)) if self.use_neighbours else None,
            empty_classes=empty_classes(data),
            row_count=len(data),
            search=found.search or self.search,
            search_text=found.text or f"\t{type(self.search).__name__}\n",
            folds=self.folds,
            prints_rules=self.print_rules,
        )

    def as_trained(self, model: DecisionTableModel) -> Self:
        return self.replace(search=model.search)


def _means(table: Floats, default: Floats) -> Floats:
    sums, weights = table[:, :1], table[:, 1:]
    return np.where(weights > 0, sums / np.where(weights > 0, weights, 1), default)


def _reduced(data: Dataset, columns: tuple[int, ...]) -> Dataset:
    return data.select([*columns, data.header.class_position])


def _neighbour_model(data: Dataset) -> Fitted:
    return Classifier.from_spec("weka.classifiers.lazy.IBk").fit(data.compacted())
