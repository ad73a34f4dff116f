"""The command line of an evaluator."""

from typing import TYPE_CHECKING, Annotated

from wekalike.plugin import FILE, Option, OptionError, Random, default_scheme, parallel_map
from wekalike.plugin.evaluation import cross_validation_splits
from wekalike.plugin.files import read_data
from wekalike.plugin.kinds import GeneralOptions
from wekalike.plugin.options import single_index
from wekalike_plugins.attribute_selection._report import cross_validation_text, results_text
from wekalike_plugins.attribute_selection._search import Search
from wekalike_plugins.common.options import INDEX

if TYPE_CHECKING:
    from wekalike_plugins.attribute_selection._evaluator import Evaluator


class SelectionRun(GeneralOptions):
    """The options that every evaluator takes on the command line."""

    input: Annotated[str | None, Option("-i", "The data file.", codec=FILE)] = None
    class_position: Annotated[
        str | None,
        Option("-c", "The class: a position from 1, first or last (the default).", codec=INDEX),
    ] = None
    folds: Annotated[
        int | None,
        Option("-x", "Also select on the training rows of this many folds, and compare.", min=2),
    ] = None
    fold_seed: Annotated[int, Option("-n", "Seed of the folds.")] = 1
    search: Annotated[Search, Option("-s", "The search with its options.")] = default_scheme(
        "weka.attributeSelection.Ranker"
    )

    def output(self, evaluator: "Evaluator") -> str:
        if self.input is None:
            raise OptionError(f"{type(evaluator).__name__} needs a data file: -i FILE.")
        self.search.check_pairing(evaluator)
        data = read_data(self.input).with_default_class()
        if self.class_position:
            data = data.with_class(single_index(self.class_position, len(data.header.attributes)))
        random = Random(self.fold_seed)
        splits = cross_validation_splits(data, self.folds, random) if self.folds else []
        on_all, *on_folds = parallel_map(
            lambda split: self.search.select(evaluator, data.take(split.train) if split else data),
            [None, *splits],
            progress=True,
        )
        table = cross_validation_text(on_folds, self.fold_seed, data.header) if on_folds else ""
        return f"{results_text(evaluator, on_all, data.header)}{table}\n"
