"""The parts of an experiment as WEKA's words name them: producer, evaluator and listener."""

from collections.abc import Sequence
from typing import Annotated, TypeAlias, TypeVar

from wekalike.errors import OptionError
from wekalike.experiment.designs import CrossValidation, RandomSplit
from wekalike.experiment.scores import Scoring
from wekalike.learners.classifier import Base
from wekalike.options.codecs import FILE
from wekalike.options.option import Option
from wekalike.options.words import OptionList
from wekalike.scheme.base import Scheme
from wekalike.scheme.names import fold
from wekalike.scheme.parsing import take_values


class ExperimentPart(Scheme):
    """A class of WEKA's package `weka.experiment`."""

    @classmethod
    def full_name(cls) -> str:
        return f"weka.experiment.{cls.__name__}"


Part = TypeVar("Part", bound=ExperimentPart)

_NoSize = Annotated[bool, Option("-no-size", "Accepted; Java's sizes are never measured.")]
_RawOutputFile = Annotated[str | None, Option("-O", "Accepted; no raw output is written.")]
_ResultFile = Annotated[
    str, Option("-O", "Where the results go; - is standard output.", codec=FILE)
]


class CrossValidationResultProducer(ExperimentPart):
    folds: Annotated[int, Option("-X", "Folds.", min=2)] = 10
    raw_output_file: _RawOutputFile = None

    def design(self) -> CrossValidation:
        return CrossValidation(self.folds)


class RandomSplitResultProducer(ExperimentPart):
    percent: Annotated[float, Option("-P", "Percentage to train on.", min=0, max=100)] = 66.0
    keeps_order: Annotated[bool, Option("-R", "Keep the file's order.")] = False
    raw_output_file: _RawOutputFile = None

    def design(self) -> RandomSplit:
        return RandomSplit(self.percent, self.keeps_order)


class ClassifierSplitEvaluator(ExperimentPart):
    classifier: Base
    id_attribute: Annotated[int, Option("-I", "List this attribute of the test rows.", min=0)] = 0
    positive_label: Annotated[int, Option("-C", "The label that counts as positive.", min=1)] = 1
    lists_predictions: Annotated[bool, Option("-P", "List true and predicted labels.")] = False
    no_size: _NoSize = False

    def scoring(self) -> Scoring:
        id_attribute = self.id_attribute - 1 if self.id_attribute else None
        return Scoring(True, self.positive_label - 1, id_attribute, self.lists_predictions)


class RegressionSplitEvaluator(ExperimentPart):
    classifier: Base
    no_size: _NoSize = False

    def scoring(self) -> Scoring:
        return Scoring(nominal=False)


class CSVResultListener(ExperimentPart):
    file: _ResultFile = "-"


class InstancesResultListener(ExperimentPart):
    file: _ResultFile = "-"


Producer: TypeAlias = CrossValidationResultProducer | RandomSplitResultProducer
Evaluator: TypeAlias = ClassifierSplitEvaluator | RegressionSplitEvaluator
Listener: TypeAlias = CSVResultListener | InstancesResultListener


def choose(name: str, kinds: Sequence[type[Part]], role: str) -> type[Part]:
    path = [fold(part) for part in name.split(".") if part]
    for kind in kinds:
        if list(map(fold, kind.full_name().split(".")))[-len(path) :] == path:
            return kind
    known = " or ".join(kind.__name__ for kind in kinds)
    raise OptionError(f"wekalike has no {role} named {name!r}. Use {known}.")


def parse_listener(name: str, words: list[str]) -> Listener:
    kinds: list[type[Listener]] = [CSVResultListener, InstancesResultListener]
    kind = choose(name, kinds, "result listener")
    return _built(kind, OptionList(words))


def parse_producer(name: str, words: list[str]) -> tuple[Producer, Evaluator]:
    """The words are the producer's own, then `--` and the evaluator's."""
    producers: list[type[Producer]] = [CrossValidationResultProducer, RandomSplitResultProducer]
    evaluators: list[type[Evaluator]] = [ClassifierSplitEvaluator, RegressionSplitEvaluator]
    kind = choose(name, producers, "result producer")
    options = OptionList(words)
    if options.take_flag("-D"):
        raise OptionError(f"{kind.__name__} -D asks for raw output, which wekalike does not write.")
    evaluator_name = options.take_value("-W")
    if evaluator_name is None:
        raise OptionError(f"{kind.__name__} needs an evaluator: -W ClassifierSplitEvaluator.")
    evaluator = choose(evaluator_name, evaluators, "split evaluator")
    evaluator_options = OptionList(options.take_tail())
    return _built(kind, options), _built(evaluator, evaluator_options)


def producer_words(producer: Producer, evaluator: Evaluator) -> list[str]:
    """The reverse of `parse_producer`."""
    return [*producer.options(), "-W", evaluator.full_name(), "--", *evaluator.options()]


def refuse_leftovers(kind: type[Scheme], options: OptionList, command: str = "Experiment") -> None:
    if unused := options.leftovers():
        raise OptionError(
            f"{kind.__name__} does not expect {unused[0]!r}. "
            f"`wekalike {command} -h` shows where each option goes."
        )


def _built(kind: type[Part], options: OptionList) -> Part:
    values = take_values(kind, options)
    refuse_leftovers(kind, options)
    return kind(**values)
