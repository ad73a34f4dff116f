"""Combining different schemes by a fixed rule."""

import functools
from typing import Annotated, Literal, Self

import numpy as np

from wekalike.plugin import (
    Classifier,
    Dataset,
    Fitted,
    Floats,
    Handles,
    Header,
    Inputs,
    Job,
    Model,
    Option,
    OptionError,
    Seed,
    fit_many,
)
from wekalike.plugin.ensembles import (
    Members,
    check_members,
    combined_inputs,
    data_seeded_random,
    resampled_by_weight,
    shared_capabilities,
)
from wekalike.plugin.java import row_totals
from wekalike.plugin.options import BatchSize, Debug, DecimalPlaces, SkipChecks
from wekalike_plugins.classifiers.rules.zero_r import ZeroR

Rule = Literal["AVG", "PROD", "MAJ", "MIN", "MAX", "MED"]

_RULE_NAMES = {
    "AVG": "Average",
    "PROD": "Product",
    "MAJ": "Majority Voting",
    "MIN": "Minimum",
    "MAX": "Maximum",
    "MED": "Median",
}
_NUMBERS = Handles.NUMERIC_CLASS | Handles.DATE_CLASS
_REFUSED_CLASSES = {"PROD": _NUMBERS, "MAJ": _NUMBERS, "MED": Handles.NOMINAL_CLASS}


class VoteModel(Model):
    members: tuple[Fitted, ...]
    rule: Rule
    print_members: bool

    def distribution(self, data: Dataset) -> Floats:
        # Other rules than the average could magnify a probability that was rounded below 0.
        ask = Fitted.raw_distribution if self.rule == "AVG" else Fitted.distribution
        outputs = np.stack([ask(member, data) for member in self.members])
        if not data.header.class_attribute.is_nominal:
            return _combine_numbers(outputs, self.rule)
        # WEKA normalises twice, and the last bits decide ties in ROC areas.
        return _normalised(_normalised(_combine_chances(outputs, self.rule)))

    def describe(self, header: Header) -> str:
        specs = "".join(f"\t{member.trained_scheme.spec()}\n" for member in self.members)
        text = (
            f"Vote combines the probability distributions of these base learners:\n{specs}"
            f"using the '{_RULE_NAMES[self.rule]}' combination rule \n"
        )
        if self.print_members:
            text += "\nAll the models:\n\n" + "".join(f"{member}\n" for member in self.members)
        return text

    def validate(self, header: Header) -> None:
        check_members(self.members, header)

    def inputs(self, header: Header) -> Inputs:
        return combined_inputs(header, self.members)


class Vote(Classifier):
    """Combines different schemes by their average, product, majority, extremes or median.

    Learnt figures
    --------------
    `fitted.model.members` are the fitted members.

    References
    ----------
    Josef Kittler and others (1998), On Combining Classifiers.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.classifiers import J48, NaiveBayes, Vote
    >>> scheme = Vote(members=(J48(), NaiveBayes()))
    >>> round(wekalike.cross_validate(scheme, wekalike.load_dataset("iris"), folds=3).accuracy, 2)
    0.92
    """

    seed: Seed = 1
    members: Members = (ZeroR(),)
    debug: Debug = False
    skip_checks: SkipChecks = False
    decimal_places: DecimalPlaces = 2
    batch_size: BatchSize = "100"
    rule: Annotated[
        Rule, Option("-R", "How to combine. PROD and MAJ need labels; MED needs numbers.")
    ] = "AVG"
    hide_members: Annotated[bool, Option("-do-not-print", "Do not print the members.")] = False

    def __post_init__(self) -> None:
        if not self.members:
            raise OptionError("Vote needs at least one member (-B).")

    def capabilities(self) -> Handles:
        refused = _REFUSED_CLASSES.get(self.rule, Handles(0))
        return shared_capabilities(self.members) & ~refused | Handles.WEIGHTS

    def display_name(self) -> str:
        names = ", ".join(member.display_name() for member in self.members)
        return f"Vote -R {self.rule} over {names}"

    def train(self, data: Dataset) -> VoteModel:
        jobs = [
            Job(member, resampled_by_weight(data, member, data_seeded_random(data, self.seed)))
            for member in self.members
        ]
        members = tuple(fit_many(jobs))
        return VoteModel(members=members, rule=self.rule, print_members=not self.hide_members)

    def as_trained(self, model: VoteModel) -> Self:
        return self.replace(members=tuple(member.trained_scheme for member in model.members))


def _combine_chances(outputs: Floats, rule: Rule) -> Floats:
    """`outputs` is indexed by member, row and class."""
    if rule == "MAJ":
        return _majority(outputs)
    if rule == "PROD":
        answered = outputs.any(axis=2, keepdims=True)
        product = functools.reduce(np.multiply, np.where(answered, outputs, 1))
        return np.where(answered.any(axis=0), product, 0)
    combine = {"MIN": np.minimum, "MAX": np.maximum}.get(rule, np.add)
    combined: Floats = functools.reduce(combine, outputs)
    return combined


def _majority(outputs: Floats) -> Floats:
    """A tie goes to the tied class with the best average."""
    votes = ((outputs == outputs.max(axis=2, keepdims=True)) & (outputs > 0)).sum(axis=0)
    most = votes.max(axis=1, keepdims=True)
    averages = _normalised(_combine_chances(outputs, "AVG"))
    winners = np.where(votes == most, averages, -1).argmax(axis=1)
    return np.where(most > 0, np.arange(outputs.shape[2]) == winners[:, None], 0.0)


def _combine_numbers(outputs: Floats, rule: Rule) -> Floats:
    counts = (~np.isnan(outputs)).sum(axis=0)
    if rule == "AVG":
        sums = functools.reduce(np.add, np.where(np.isnan(outputs), 0, outputs))
        return np.where(counts > 0, sums / np.maximum(counts, 1), np.nan)
    last = np.maximum(counts - 1, 0)
    places = {"MIN": 0 * last, "MAX": last}.get(rule, last // 2)
    return np.take_along_axis(np.sort(outputs, axis=0), places[None], axis=0).reshape(-1, 1)


def _normalised(table: Floats) -> Floats:
    sums = row_totals(table)
    return table / np.where(sums > 0, sums, 1)[:, None]
