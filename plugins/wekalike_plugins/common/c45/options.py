"""The options that J48 and PART share."""

from typing import Annotated, Protocol

from wekalike.plugin import Option, OptionError, warn
from wekalike.plugin.options import FLOAT32
from wekalike_plugins.common.c45.settings import Confidence, SplitSettings, confidence_at

DEFAULT_CONFIDENCE = 0.25
DEFAULT_FOLDS = 3


class C45Options(Protocol):
    @property
    def unpruned(self) -> bool: ...
    @property
    def reduced_error_pruning(self) -> bool: ...
    @property
    def binary_splits(self) -> bool: ...
    @property
    def no_cut_penalty(self) -> bool: ...
    @property
    def folds(self) -> int: ...
    @property
    def confidence(self) -> float: ...
    @property
    def min_weight(self) -> int: ...


def holds_out(scheme: C45Options) -> bool:
    return scheme.reduced_error_pruning


def estimates_errors(scheme: C45Options) -> bool:
    return not (scheme.unpruned or scheme.reduced_error_pruning)


Unpruned = Annotated[bool, Option("-U", "Do not prune.")]
BinarySplits = Annotated[
    bool, Option("-B", "Part one label from the others, instead of giving each a branch.")
]
NoCutPenalty = Annotated[
    bool, Option("-J", "Do not lower the gain of numeric attributes for having many cuts.")
]
KeepMidpoints = Annotated[
    bool,
    Option(
        "-doNotMakeSplitPointActualValue",
        "Cut halfway between two values, not at a value of the training data.",
    ),
]
Folds = Annotated[
    int, Option("-N", "With -R, one in this many rows is held out.", min=2, shown=holds_out)
]
ConfidenceLevel = Annotated[
    float,
    Option(
        "-C",
        "Confidence level of the error estimates; lower prunes more.",
        min=1e-7,
        below=1,
        codec=FLOAT32,
        shown=estimates_errors,
    ),
]
MinWeight = Annotated[
    int, Option("-M", "The weight of rows that two branches of a test must each have.", min=0)
]


def check_pruning(scheme: C45Options) -> None:
    """Refuse settings that the chosen kind of pruning would not use."""
    if scheme.unpruned and scheme.reduced_error_pruning:
        raise OptionError("-U turns pruning off, and -R chooses a kind of it. Drop one of them.")
    if scheme.confidence != DEFAULT_CONFIDENCE and not estimates_errors(scheme):
        raise OptionError("-C has no effect with -U or -R. Drop one of them.")
    if scheme.folds != DEFAULT_FOLDS and not scheme.reduced_error_pruning:
        raise OptionError("-N has no effect without -R. Drop it, or add -R.")


def split_settings(scheme: C45Options) -> SplitSettings:
    return SplitSettings(scheme.min_weight, scheme.binary_splits, not scheme.no_cut_penalty)


def pruning_confidence(scheme: C45Options) -> Confidence:
    if scheme.confidence > 0.5:
        warn("With -C above 0.5, pruning takes the training errors as they are.")
    return confidence_at(scheme.confidence)
