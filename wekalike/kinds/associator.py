"""Associators, which find rules of the form "rows that hold these items also hold those"."""

import sys
import time
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Any, ClassVar

import numpy as np

from wekalike.arrays import Floats, Ints
from wekalike.data import Dataset, Header
from wekalike.errors import OptionError
from wekalike.harness.inputs import print_roles, read_training_data
from wekalike.java.numbers import java_text
from wekalike.kinds.learner import LearnerKind
from wekalike.learners.capabilities import Handles
from wekalike.learners.learner import FittedScheme, Learner, Learnt
from wekalike.options.codecs import FILE, output_codec
from wekalike.options.option import Option
from wekalike.options.words import OptionList
from wekalike.roles.options import Roles
from wekalike.scheme.parsing import take_values
from wekalike.scheme.paths import declare_options
from wekalike.scheme.record import Record

if TYPE_CHECKING:
    import pandas as pd

    from wekalike.checks.check import Check
    from wekalike.checks.subject import Subject

METRICS = ("confidence", "lift", "leverage", "conviction")
"""The measures of a rule's strength, in the order of WEKA's `-T`."""


def rule_metric(name: str, premise: Ints, consequence: Ints, both: Ints, rows: int) -> Floats:
    """One of `METRICS`, from the numbers of rows that hold each side of a rule and both."""
    a, b, c = (np.asarray(counts, dtype=np.float64) for counts in (premise, consequence, both))
    if name == "confidence":
        return c / a
    if name == "lift":
        return (c / a) / (b / rows)
    if name == "leverage":
        return c / rows - (a / rows) * (b / rows)
    return (a * (rows - b) / rows) / (a - c + 1)  # WEKA adds the 1, which keeps it finite.


class Rules(Record, stored_as="AssociationRules"):
    """Association rules, best first. Each item is a text of the form `attribute=label`."""

    premises: tuple[tuple[str, ...], ...]
    consequences: tuple[tuple[str, ...], ...]
    premise_counts: Ints
    consequence_counts: Ints
    counts: Ints  # of the rows that hold both sides
    rows: int

    def __len__(self) -> int:
        return len(self.premises)

    def metric(self, name: str) -> Floats:
        """Each rule's support, confidence, lift, leverage or conviction."""
        if name == "support":
            return self.counts / self.rows
        if name not in METRICS:
            raise OptionError(f"{name!r} is not one of: support, {', '.join(METRICS)}.")
        return rule_metric(
            name, self.premise_counts, self.consequence_counts, self.counts, self.rows
        )

    def to_pandas(self) -> "pd.DataFrame":
        """A row for each rule, with its two sides, its count and its metrics."""
        import pandas as pd

        sides = {"premise": self.premises, "consequence": self.consequences, "count": self.counts}
        return pd.DataFrame(sides | {name: self.metric(name) for name in ("support", *METRICS)})


class AssociationModel(Learnt):
    """What an associator's `train` returns: the rules and, optionally, their printed form."""

    rules: Rules
    text: str = ""

    def describe(self) -> str:
        rules = self.rules
        listed = zip(rules.premises, rules.consequences, rules.metric("confidence"), strict=True)
        return self.text or "".join(
            f"{', '.join(premise)} ==> {', '.join(consequence)}   confidence {confidence:.3g}\n"
            for premise, consequence, confidence in listed
        )

    def validate(self, header: Header) -> None:
        rules = self.rules
        counts = (rules.premise_counts, rules.consequence_counts, rules.counts)
        if {(len(rules.consequences),), *(each.shape for each in counts)} != {(len(rules),)}:
            raise ValueError("the counts do not fit the rules")


class Associator(Learner):
    """Finds association rules among the labels of the attributes. Subclasses write `train`."""

    handles: ClassVar[Handles] = Handles.NOMINAL_ATTRIBUTES | Handles.MISSING_VALUES
    supervised: ClassVar[bool] = False

    def train(self, data: Dataset) -> AssociationModel:
        """Learn from data that has passed the checks, and has no class. Callers use `fit`."""
        raise NotImplementedError(f"{type(self).__name__} must define train(data).")

    def fit(self, data: "Dataset | pd.DataFrame") -> "FittedAssociator":
        """Find the rules. The class counts as an attribute, but IDs and ignored columns do not."""
        if not isinstance(data, Dataset):
            from wekalike.interop.frames import from_pandas

            data = from_pandas(data)
        attributes = data.header.attributes
        used = [at for at, each in enumerate(attributes) if each.role not in ("id", "ignore")]
        data = data.with_class(None)
        data = self.admit(data if len(used) == len(attributes) else data.select(used))
        return FittedAssociator(scheme=self, header=data.header, model=self.train(data))


class FittedAssociator(FittedScheme):
    """An associator's options, the header that it learnt from, and its rules."""

    scheme: Associator
    header: Header
    model: AssociationModel

    def __str__(self) -> str:
        return self.describe()

    @property
    def rules(self) -> Rules:
        return self.model.rules

    def describe(self) -> str:
        return self.model.describe()


class AssociatorRun(Roles):
    """The options that every associator takes on the command line."""

    training_file: Annotated[str | None, Option("-t", "The data to mine.", codec=FILE)] = None
    save_file: Annotated[
        str | None, Option("-d", "Save the rules here.", codec=output_codec(replaces="-l"))
    ] = None
    load_file: Annotated[str | None, Option("-l", "Print saved rules.", codec=FILE)] = None
    graph_file: Annotated[
        str | None, Option("-g", "Accepted for WEKA's scripts; rules have no graph.")
    ] = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if (self.training_file is None) == (self.load_file is None):
            raise OptionError("Name either the data with -t, or saved rules with -l.")


class AssociatorKind(LearnerKind):
    base = Associator
    namespace = "associators"

    def general_options(self) -> type[AssociatorRun]:
        return AssociatorRun

    def run(self, scheme: type[Associator], words: list[str]) -> None:
        run, own_words = _parse(words)
        fitted, seconds = (_loaded if run.load_file else _mined)(run, scheme, own_words)
        if run.save_file:
            from wekalike.store import save_model

            save_model(fitted, run.save_file)
        elapsed = java_text(round(seconds, 3))
        sys.stdout.write(f"{fitted}\n=== Evaluation ===\n\nElapsed time: {elapsed}s\n\n")

    def as_python(self, scheme: type[Associator], words: list[str]) -> str | None:
        from wekalike.porting.equivalents import with_variables

        run, own_words = _parse(words)
        if run.load_file:
            return with_variables(f"wekalike.load_model({run.load_file!r}).rules")
        constructor = f"wekalike.associators.{scheme.from_options(own_words)!r}"
        return with_variables(f"{constructor}.fit(wekalike.read_data({run.training_file!r})).rules")

    def subject_type(self) -> type["Subject"]:
        from wekalike.checks.associators import AssociatorSubject

        return AssociatorSubject

    def checks(self) -> Sequence["Check"]:
        from wekalike.checks.associators import CHECKS

        return CHECKS


def _parse(words: list[str]) -> tuple[AssociatorRun, list[str]]:
    options = OptionList(words)
    return AssociatorRun(**take_values(AssociatorRun, options)), options.leftovers()


def _mined(run: AssociatorRun, scheme: Any, words: list[str]) -> tuple[FittedAssociator, float]:
    associator: Associator = scheme.from_options(words)
    declare_options(run, associator)
    data = read_training_data(str(run.training_file), roles=run, needs_class=False)
    if run.infer:
        print_roles(data.header)
    started = time.perf_counter()
    return associator.fit(data), time.perf_counter() - started


def _loaded(run: AssociatorRun, scheme: Any, words: list[str]) -> tuple[FittedAssociator, float]:
    from wekalike.harness.saved import load_for_run

    declare_options(run)
    return load_for_run(str(run.load_file), FittedAssociator, scheme, words, None), 0.0
