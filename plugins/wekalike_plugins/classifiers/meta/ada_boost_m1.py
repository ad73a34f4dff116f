"""Boosting by reweighting the rows that the last member got wrong."""

import math

import numpy as np

from wekalike.plugin import (
    Base,
    Bootstrap,
    Dataset,
    Fitted,
    Floats,
    Handles,
    Header,
    Model,
    Random,
    Seed,
    about_at_least,
    about_equal,
    default_scheme,
    divide,
    java_text,
    predictions_from,
    report_progress,
    round_half_up,
    total,
)
from wekalike_plugins.classifiers.meta._boosting import (
    Resample,
    Resume,
    Rounds,
    WeightPercent,
    heaviest_rows,
    softmax,
)
from wekalike_plugins.classifiers.meta._ensemble import Wrapper, check_members, normalised, reseeded
from wekalike_plugins.classifiers.rules.zero_r import fallback_model

_MOST_RESAMPLES = 10


class BoostedModel(Model):
    members: tuple[Fitted, ...]
    votes: Floats  # one per member; a lone member's does not count

    def distribution(self, data: Dataset) -> Floats:
        if len(self.members) == 1:
            return self.members[0].model.distribution(data)
        return softmax(self._vote_sums(data, self.votes))

    def vote_shares(self, data: Dataset) -> Floats:
        return normalised(self._vote_sums(data, self.votes if len(self.votes) > 1 else np.ones(1)))

    def describe(self, header: Header) -> str:
        if len(self.members) == 1:
            text = self.members[0].describe()
            return f"AdaBoostM1: No boosting possible, one classifier used!\n{text}\n"
        rounds = "".join(
            f"{member.describe()}\n\nWeight: {java_text(round_half_up(vote * 100) / 100)}\n\n"
            for member, vote in zip(self.members, self.votes, strict=True)
        )
        return (
            f"AdaBoostM1: Base classifiers and their weights: \n\n{rounds}"
            f"Number of performed Iterations: {len(self.members)}\n"
        )

    def validate(self, header: Header) -> None:
        check_members(self.members, header)
        fits = self.votes.shape == (len(self.members),) and header.class_attribute.is_nominal
        if not fits or not np.isfinite(self.votes).all():
            raise ValueError("the votes do not fit the members")

    def _vote_sums(self, data: Dataset, votes: Floats) -> Floats:
        sums = np.zeros((len(data), data.header.outputs))
        rows = np.arange(len(data))
        for member, vote in zip(self.members, votes, strict=True):
            labels = member.model.predict(data)
            # A member that abstains votes for the first class, as in WEKA.
            sums[rows, np.where(np.isnan(labels), 0, labels).astype(np.intp)] += vote
        return sums


class _Marker:
    """Marks members on the training rows, whose weights change from round to round."""

    def __init__(self, data: Dataset) -> None:
        self._questions, self._answers = data.blanked(), data.targets

    def error(self, weights: Floats, model: Model) -> float:
        """Here an unclassified row is not wrong, and the label is the distribution's argmax."""
        labels = predictions_from(model.distribution(self._questions), self._questions.header)
        wrong = (labels != self._answers) & ~np.isnan(labels)
        return divide(total(weights[wrong]), total(weights))

    def boosted(self, weights: Floats, model: Model, odds: float) -> Floats:
        raised = np.where(model.predict(self._questions) == self._answers, weights, weights * odds)
        return raised * total(weights) / total(raised)


class AdaBoostM1(Wrapper):
    """Trains members in turn, each with more weight on the rows that the last one got wrong.

    Yoav Freund and Robert Schapire (1996), Experiments with a New Boosting Algorithm.
    """

    rounds_option = "iterations"

    resample: Resample = False
    weight_percent: WeightPercent = 100
    resume: Resume = False
    seed: Seed = 1
    iterations: Rounds = 10
    base: Base = default_scheme("weka.classifiers.trees.DecisionStump")

    def capabilities(self) -> Handles:
        refused = Handles.NUMERIC_CLASS | Handles.DATE_CLASS | Handles.UNLABELLED_ROWS
        return super().capabilities() & ~refused

    def train(self, data: Dataset) -> Model:
        if self.iterations == 0 or not data.header.features:
            return fallback_model(self, data)
        if self._resamples:
            data = data.with_weights(data.weights / (total(data.weights) or 1))
        random, marker = Random(self.seed), _Marker(data)
        members: list[Fitted] = []
        votes: list[float] = []
        while len(members) < self.iterations:
            member, error = self._train_member(data, marker, random, is_first=not members)
            if not 0 < error < 1 or about_at_least(error, 0.5) or about_equal(error, 0):
                if not members:
                    members, votes = [member], [0.0]
                break
            odds = (1 - error) / error
            members.append(member)
            votes.append(math.log(odds))
            data = data.with_weights(marker.boosted(data.weights, member.model, odds))
            report_progress(len(members) / self.iterations)
        return BoostedModel(members=tuple(members), votes=np.array(votes))

    @property
    def _resamples(self) -> bool:
        return self.resample or Handles.WEIGHTS not in self.base.capabilities()

    def _train_member(
        self, data: Dataset, marker: _Marker, random: Random, *, is_first: bool
    ) -> tuple[Fitted, float]:
        chosen = heaviest_rows(data, self.weight_percent)
        if not self._resamples:
            scheme = reseeded(self.base, random)
            # Only a first member can end up alone, and so give its own probabilities.
            member = scheme.fit(chosen) if is_first else scheme.fit_for_labels(chosen)
            return member, marker.error(data.weights, member.model)
        bootstrap = Bootstrap(chosen)
        for _ in range(_MOST_RESAMPLES):
            member = self.base.fit(bootstrap.copies(random))
            error = marker.error(data.weights, member.model)
            if not about_equal(error, 0):
                break
        return member, error
