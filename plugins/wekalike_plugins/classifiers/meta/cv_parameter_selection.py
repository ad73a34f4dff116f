"""Tuning a scheme's options by cross-validation."""

import itertools
import math
from collections.abc import Sequence
from typing import Annotated, NamedTuple

from wekalike.plugin import (
    Base,
    Classifier,
    Dataset,
    Fitted,
    Handles,
    Header,
    Option,
    OptionError,
    Random,
    Seed,
    default_scheme,
)
from wekalike.plugin.ensembles import WrappedModel, Wrapper
from wekalike.plugin.evaluation import stratify
from wekalike.plugin.java import java_text, parse_double
from wekalike.plugin.options import OptionList, join_options, text_codec
from wekalike_plugins.classifiers.meta._tuning.search import (
    best_first,
    candidate_scores,
    check_candidate_count,
    inner_folds,
)

_SLACK = 1e-9  # of the range: what repeated addition may overshoot its end by


class _Sweep(NamedTuple):
    """One `-P`. `high` is a number, A (the attributes) or I (the training rows of a fold)."""

    name: str
    low: float
    high: float | str
    steps: float
    rounded: bool

    @classmethod
    def parse(cls, text: str) -> "_Sweep":
        words = text.split()
        if len(words) < 4 or words[4:] not in ([], ["R"], ["r"]):
            raise OptionError(f"{text!r} is not of the form: NAME LOW HIGH STEPS [R]")
        low, steps = _finite(words[1]), _finite(words[3])
        high = words[2].upper() if words[2].upper() in ("A", "I") else _finite(words[2])
        if steps < 1 or (isinstance(high, float) and high < low):
            raise OptionError(f"{text!r} needs a step or more, and HIGH no lower than LOW")
        return cls(words[0], low, high, steps, len(words) > 4)

    def __str__(self) -> str:
        high = self.high if isinstance(self.high, str) else java_text(self.high)
        words = [self.name, java_text(self.low), high, java_text(self.steps)]
        return " ".join([*words, *["R"] * self.rounded])

    def words(self, sizes: dict[str, int]) -> list[str]:
        """The values to try. They grow by repeated addition, as in WEKA."""
        high = sizes[self.high] if isinstance(self.high, str) else self.high
        span = high - self.low
        values = [self.low]
        while span > 0 and self.steps > 1 and len(values) < self.steps:
            value = values[-1] + span / (self.steps - 1)
            if value > high + _SLACK * span:
                break
            values.append(min(value, high))
        numbers = map(round, values) if self.rounded else values
        return [str(int(value)) if value == int(value) else java_text(value) for value in numbers]

    def describe(self, sizes: dict[str, int]) -> str:
        high = sizes[self.high] if isinstance(self.high, str) else java_text(self.high)
        return (
            f"Cross-validation Parameter: '-{self.name}' ranged from {java_text(self.low)} "
            f"to {high} with {java_text(self.steps)} steps\n"
        )


def _finite(word: str) -> float:
    value = parse_double(word)
    if value is None or not math.isfinite(value):
        raise OptionError(f"{word!r} is not a number")
    return value


class TunedModel(WrappedModel):
    member: Fitted
    sweeps_text: str
    chosen_options: tuple[str, ...]

    @property
    def wrapped(self) -> Fitted:
        return self.member

    def describe(self, header: Header) -> str:
        return (
            f"Cross-validated Parameter selection.\nClassifier: {self.member.scheme.full_name()}\n"
            f"{self.sweeps_text}Classifier Options: {join_options(self.chosen_options)}\n\n"
            f"{self.member}"
        )

    def summary(self, header: Header) -> str:
        return f"Selected values: {join_options(self.chosen_options)}\n"


class CVParameterSelection(Wrapper):
    """Tries a grid of values for a scheme's options, and keeps the best by cross-validation.

    It judges by the error rate, or the root mean squared error, and reaches only the base's own
    numeric options. Tune takes any metric and any option.

    Learnt figures
    --------------
    `fitted.model.chosen_options` are the base's options with the best values, and
    `fitted.model.member` is the fitted base.

    References
    ----------
    Ron Kohavi (1995), Wrappers for Performance Enhancement and Oblivious Decision Graphs.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.classifiers import CVParameterSelection
    >>> scheme = CVParameterSelection(base="J48", sweeps=["M 2 60 2"], folds=3)
    >>> scheme.fit(wekalike.load_dataset("iris")).model.chosen_options[:2]
    ('-M', '2')
    """

    sweeps: Annotated[
        tuple[str, ...],
        Option(
            "-P",
            'An option to tune: "C 0.1 0.5 5" tries 5 values of -C. A final R rounds them. '
            "The upper end may be A, the number of attributes, or I, the number of rows.",
            codec=text_codec("SWEEP", lambda text: str(_Sweep.parse(text))),
        ),
    ] = ()
    folds: Annotated[int, Option("-X", "Folds that judge each candidate.", min=2)] = 10
    seed: Seed = 1
    base: Base = default_scheme("weka.classifiers.rules.ZeroR")

    def __post_init__(self) -> None:
        count = math.prod(_Sweep.parse(text).steps for text in self.sweeps)
        check_candidate_count("CVParameterSelection", count)

    def capabilities(self) -> Handles:
        return self.base.capabilities() & ~Handles.WEIGHTS & ~Handles.UNLABELLED_ROWS

    def train(self, data: Dataset) -> TunedModel:
        order = stratify(data, Random(self.seed).permutation(len(data)), self.folds)
        splits = inner_folds(order, self.folds)
        sizes = {"A": len(data.header.attributes), "I": len(splits[0].train)}
        sweeps = [_Sweep.parse(text) for text in self.sweeps]
        grid = itertools.product(*(sweep.words(sizes) for sweep in sweeps))
        candidates = [self._candidate(sweeps, values) for values in grid]
        errors = [0.0]
        if sweeps:
            schemes = [self._configured(words) for words in candidates]
            errors = candidate_scores(schemes, data, splits, lambda result: result.error_rate)
        best = candidates[best_first(errors, lower_is_better=True)[0]]
        return TunedModel(
            member=(self._configured(best) if sweeps else self.base).fit(data),
            sweeps_text="".join(sweep.describe(sizes) for sweep in sweeps),
            chosen_options=tuple(best),
        )

    def _candidate(self, sweeps: Sequence[_Sweep], values: Sequence[str]) -> list[str]:
        others = OptionList(self.base.options())
        tuned = []
        for sweep, value in zip(sweeps, values, strict=True):
            others.take_value(f"-{sweep.name}")
            tuned += [f"-{sweep.name}", value]
        return tuned + others.leftovers()

    def _configured(self, words: list[str]) -> Classifier:
        return type(self.base).from_options(words)
