"""The command line of an evaluator."""

from typing import Annotated

from wekalike.data import Dataset
from wekalike.errors import OptionError
from wekalike.evaluation.folds import Split, cross_validation_splits
from wekalike.harness.inputs import print_roles, read_training_data
from wekalike.java.random import Random
from wekalike.options.codecs import FILE
from wekalike.options.option import Option
from wekalike.options.words import OptionList
from wekalike.parallel import parallel_map
from wekalike.roles.options import Roles
from wekalike.scheme.base import default_scheme
from wekalike.scheme.general import ClassPosition
from wekalike.scheme.parsing import take_values
from wekalike.scheme.paths import declare_options
from wekalike.selection.evaluators import Evaluator
from wekalike.selection.report import cross_validation_text
from wekalike.selection.searches import Search, Selection


class SelectionRun(Roles):
    """The options that every evaluator takes on the command line."""

    input: Annotated[str | None, Option("-i", "The data file.", codec=FILE)] = None
    class_position: ClassPosition = None
    folds: Annotated[
        int | None,
        Option("-x", "Also select on the training rows of this many folds, and compare.", min=2),
    ] = None
    fold_seed: Annotated[int, Option("-n", "Seed of the folds.")] = 1
    search: Annotated[Search, Option("-s", "The search with its options.")] = default_scheme(
        "weka.attributeSelection.Ranker"
    )

    @property
    def has_class(self) -> bool:
        return self.class_position != "0"


def parse_selection_run(
    scheme: type[Evaluator], words: list[str]
) -> tuple[SelectionRun, Evaluator, list[str]]:
    """The general options, the evaluator, and the words that it was made from."""
    options = OptionList(words)
    run = SelectionRun(**take_values(SelectionRun, options))
    evaluator = scheme.from_options(own_words := options.remaining())
    run.search.check_pairing(evaluator, has_class=run.has_class)
    return run, evaluator, own_words


def selection_output(run: SelectionRun, evaluator: Evaluator) -> str:
    if run.input is None:
        raise OptionError("Name the data with -i FILE.")
    declare_options(run, evaluator)
    target = run.class_position if run.has_class else None
    data = read_training_data(
        run.input, target, run, schemes=[evaluator], needs_class=run.has_class
    )
    if run.infer:
        print_roles(data.header)
    data = _encoded(run, data).with_default_class()
    splits = cross_validation_splits(data, run.folds, Random(run.fold_seed)) if run.folds else []

    def select(split: Split | None) -> Selection:
        rows = data.take(split.train) if split else data
        return run.search.select(evaluator, rows, has_class=run.has_class)

    on_all, *on_folds = parallel_map(select, [None, *splits], progress=True)
    table = cross_validation_text(on_folds, run.fold_seed) if on_folds else ""
    return f"{on_all}{table}\n"


def _encoded(run: SelectionRun, data: Dataset) -> Dataset:
    if not data.header.needs_encoding:
        return data
    from wekalike.roles.encoding import learn_encoding

    encoding, encoded = learn_encoding(data)
    if run.folds and encoding.features:
        raise OptionError(
            "The features of dates, text and many labels differ from fold to fold, so -x cannot "
            "compare them. Drop -x, or leave those columns out with --ignore."
        )
    return encoded
