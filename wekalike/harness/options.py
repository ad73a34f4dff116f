"""The general options of the classifier command line, and the combinations that make no sense."""

import enum
from typing import Annotated

from wekalike.errors import OptionError, did_you_mean, warn
from wekalike.evaluation.folding import Folding
from wekalike.evaluation.listing import PredictionFormat
from wekalike.evaluation.metrics import METRIC
from wekalike.evaluation.report import STATISTIC_NAMES, ReportStyle
from wekalike.options.codecs import FILE, OUTPUT_FILE, RANGE, output_codec
from wekalike.options.option import Option
from wekalike.roles.options import Roles
from wekalike.scheme.general import ClassPosition

DEFAULT_FOLDS = 10


class Mode(enum.Enum):
    """Which rows are scored. The value is what WEKA's titles call them."""

    TEST = "test data"
    SPLIT = "test split"
    TRAINING = "training data"
    CROSS_VALIDATION = "cross-validation"


class ClassifierRun(Roles):
    """General options, which stand anywhere before the first `--`."""

    training_file: Annotated[str | None, Option("-t", "Training data.", codec=FILE)] = None
    test_file: Annotated[
        str | None, Option("-T", "Test data, in place of cross-validation.", codec=FILE)
    ] = None
    class_position: ClassPosition = None
    folds: Annotated[
        int | None, Option("-x", f"Folds of the cross-validation ({DEFAULT_FOLDS}).", min=2)
    ] = None
    seed: Annotated[int, Option("-s", "Seed of the folds or the split.")] = 1
    group: Annotated[
        str | None,
        Option("--group", "Keep rows that agree in this column in one fold; do not learn from it."),
    ] = None
    time: Annotated[
        str | None, Option("--time", "Test each fold on rows that come later in this column.")
    ] = None
    no_cv: Annotated[bool, Option("-no-cv", "Do not cross-validate.")] = False
    split_percentage: Annotated[
        float | None,
        Option("-split-percentage", "Train on this share, test on the rest.", above=0, below=100),
    ] = None
    preserve_order: Annotated[bool, Option("-preserve-order", "Split without shuffling.")] = False
    save_file: Annotated[
        str | None, Option("-d", "Save the model here.", codec=output_codec(replaces="-l"))
    ] = None
    load_file: Annotated[str | None, Option("-l", "Load a saved model.", codec=FILE)] = None
    continue_iterating: Annotated[
        bool, Option("-continue-iterating", "With -l and -t, add rounds or epochs to the model.")
    ] = False
    clean_up: Annotated[
        bool, Option("-clean-up", "Accepted for WEKA's scripts; models keep nothing to clean up.")
    ] = False
    batch_training: Annotated[
        bool, Option("-force-batch-training", "Accepted for WEKA's scripts; it has no effect.")
    ] = False
    no_model: Annotated[bool, Option("-o", "Do not print the model.")] = False
    no_training_report: Annotated[bool, Option("-v", "No report on the training data.")] = False
    fold_models: Annotated[
        bool, Option("-output-models-for-training-splits", "Print the model of each fold too.")
    ] = False
    no_per_class: Annotated[
        bool, Option("-do-not-output-per-class-statistics", "No table of the classes.")
    ] = False
    information: Annotated[bool, Option("-k", "Add the information statistics.")] = False
    toggle: Annotated[
        str | None, Option("-toggle", "Switch statistics on or off: coverage,kappa,...")
    ] = None
    no_predictions: Annotated[bool, Option("-no-predictions", "No ROC and PRC areas.")] = False
    cost_file: Annotated[str | None, Option("-m", "Report costs by this matrix.", codec=FILE)] = (
        None
    )
    listed_attributes: Annotated[
        str | None, Option("-p", "List predictions, with these attributes (0: none).", codec=RANGE)
    ] = None
    distribution: Annotated[
        bool, Option("-distribution", "With -p, list every class's probability.")
    ] = False
    classifications: Annotated[
        PredictionFormat | None,
        Option("-classifications", "List predictions as PlainText, CSV, HTML or XML."),
    ] = None
    margins: Annotated[bool, Option("-r", "Print only the distribution of margins.")] = False
    graph: Annotated[bool, Option("-g", "Print only the model's graph, for Graphviz.")] = False
    threshold_file: Annotated[
        str | None, Option("-threshold-file", "Write a class's ROC curve here.", codec=OUTPUT_FILE)
    ] = None
    threshold_label: Annotated[
        str | None, Option("-threshold-label", "That class (default: the first).")
    ] = None
    metric: Annotated[
        str | None, Option("--metric", "Also report this metric, and tune for it.", codec=METRIC)
    ] = None
    positive: Annotated[
        str | None, Option("--positive", "The label for metrics and plots (the rarer of two).")
    ] = None
    predictions_file: Annotated[
        str | None,
        Option("--predictions", "Write each test row's prediction here as CSV.", codec=OUTPUT_FILE),
    ] = None
    html_file: Annotated[
        str | None,
        Option(
            "--html", "Write a page with the confusion matrix, curves and tree.", codec=OUTPUT_FILE
        ),
    ] = None

    def __post_init__(self) -> None:
        for broken, message in (*self._source_rules(), *self._mode_rules(), *self._output_rules()):
            if broken:
                raise OptionError(message)
        if self.folds is not None and self.mode is not Mode.CROSS_VALIDATION:
            warn("-x has no effect, since nothing is cross-validated.")

    @property
    def mode(self) -> Mode:
        if self.test_file:
            return Mode.TEST
        if self.split_percentage is not None:
            return Mode.SPLIT
        return Mode.TRAINING if self.no_cv else Mode.CROSS_VALIDATION

    @property
    def folding(self) -> Folding:
        return Folding(self.group, self.time)

    @property
    def lists_predictions(self) -> bool:
        return self.classifications is not None or self.listed_attributes is not None

    @property
    def prints_statistics(self) -> bool:
        return not (self.lists_predictions or self.margins or self.graph)

    @property
    def prints_model(self) -> bool:
        return self.prints_statistics and not self.no_model

    @property
    def reports_on_training(self) -> bool:
        return self.prints_statistics and bool(self.training_file) and not self.no_training_report

    def prediction_format(self) -> PredictionFormat:
        if self.classifications is not None:
            return self.classifications
        plain = PredictionFormat.from_spec(
            "weka.classifiers.evaluation.output.prediction.PlainText"
        )
        return plain.replace(attributes=self.listed_attributes, distribution=self.distribution)

    def hidden_statistics(self) -> frozenset[str]:
        hidden = ReportStyle().hidden
        for name in filter(None, map(str.strip, (self.toggle or "").lower().split(","))):
            if name not in STATISTIC_NAMES:
                hint = did_you_mean(name, STATISTIC_NAMES)
                raise OptionError(f"-toggle has no statistic named {name!r}.{hint}")
            hidden ^= {name}
        return hidden

    def _source_rules(self) -> list[tuple[bool, str]]:
        trains, loads = bool(self.training_file), bool(self.load_file)
        models = (self.load_file or "", self.save_file or "")
        return [
            (not trains and not loads, "Name the training data with -t, or a model with -l."),
            (loads and not self.test_file, "-l needs rows to score: add -T FILE."),
            (loads and self.are_given, "A loaded model keeps the roles of its columns. Drop them."),
            (loads and self.folds is not None, "A loaded model cannot be cross-validated (-x)."),
            (loads and self.batch_training and trains, "-force-batch-training would discard -l."),
            (self.information and not trains, "-k needs the training data's priors: add -t FILE."),
            (
                self.continue_iterating and not (loads and trains),
                "-continue-iterating needs a model (-l) and its training data (-t).",
            ),
            (
                any(name.lower().endswith(".xml") for name in models),
                "Options stored as XML exist only in Java. Use a name such as tree.model.",
            ),
        ]

    def _mode_rules(self) -> list[tuple[bool, str]]:
        tests, splits = bool(self.test_file), self.split_percentage is not None
        return [
            (tests and self.no_cv, "-T already replaces cross-validation: drop -no-cv."),
            (tests and splits, "Give either -T or -split-percentage."),
            (splits and self.folds is not None, "Give either -x or -split-percentage."),
            (bool(self.folding) and splits, "--group and --time draw folds: use -x, not a split."),
            (bool(self.folding and self.load_file), "A loaded model has no folds to draw."),
            (self.preserve_order and not splits, "-preserve-order needs -split-percentage."),
            (
                self.fold_models and self.mode in (Mode.TEST, Mode.TRAINING),
                "-output-models-for-training-splits needs cross-validation or a split.",
            ),
        ]

    def _output_rules(self) -> list[tuple[bool, str]]:
        uses_of_scores = [self.lists_predictions, bool(self.threshold_file), self.no_predictions]
        scores_nothing = self.mode is Mode.TRAINING and self.no_training_report
        return [
            (
                sum(uses_of_scores) > 1,
                "Give only one of -p or -classifications, -threshold-file and -no-predictions.",
            ),
            (
                sum([self.lists_predictions, self.margins, self.graph]) > 1,
                "Each of -p or -classifications, -r and -g replaces the report. Give only one.",
            ),
            (
                self.classifications is not None and self.listed_attributes not in (None, "0"),
                'With -classifications, -p goes in the quotes: -classifications "CSV -p 1".',
            ),
            (
                bool(self.predictions_file) and (self.graph or self.mode is Mode.TRAINING),
                "--predictions needs test rows: cross-validate, split or give -T, and drop -g.",
            ),
            (self.graph and bool(self.threshold_file), "-g scores nothing for -threshold-file."),
            (
                self.distribution and (not self.listed_attributes or bool(self.classifications)),
                '-distribution goes with -p, or in quotes: -classifications "CSV -distribution".',
            ),
            (
                scores_nothing and (self.margins or bool(self.threshold_file)),
                "With -no-cv and -v nothing is scored, so -r and -threshold-file have no data.",
            ),
        ]
