"""Boosting by reweighting the rows that the last member got wrong."""

import itertools
import math
from collections.abc import Iterator, Sequence

import numpy as np

from wekalike.plugin import (
    Base,
    Dataset,
    Fitted,
    Floats,
    Handles,
    Header,
    Inputs,
    Model,
    Random,
    Seed,
    default_scheme,
    report_progress,
)
from wekalike.plugin.ensembles import (
    Bootstrap,
    Wrapper,
    check_members,
    combined_inputs,
    fit_for_labels,
    normalised,
    predictions_from,
    reseeded,
)
from wekalike.plugin.java import (
    about_at_least,
    about_equal,
    divide,
    java_text,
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
from wekalike_plugins.classifiers.rules.zero_r import fallback_model

_MOST_RESAMPLES = 10


class BoostedModel(Model):
    members: tuple[Fitted, ...]
    votes: Floats  # one per member; a lone member's does not count

    def distribution(self, data: Dataset) -> Floats:
        return next(self.distributions_by_size(data, [len(self.members)]))

    def distributions_by_size(self, data: Dataset, sizes: Sequence[int]) -> Iterator[Floats]:
        """What boosting would predict had it been asked for each of these rising round counts."""
        sums = np.zeros((len(data), data.header.outputs))
        for added, size in itertools.pairwise((0, *sizes)):
            _add_votes(sums, self.members[added:size], self.votes[added:size], data)
            is_alone = min(size, len(self.members)) == 1
            yield self.members[0].model.distribution(data) if is_alone else softmax(sums)

    def vote_shares(self, data: Dataset) -> Floats:
        sums = np.zeros((len(data), data.header.outputs))
        _add_votes(sums, self.members, self.votes if len(self.votes) > 1 else np.ones(1), data)
        return normalised(sums)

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

    def inputs(self, header: Header) -> Inputs:
        return combined_inputs(header, self.members)


def _add_votes(sums: Floats, members: Sequence[Fitted], votes: Floats, data: Dataset) -> None:
    row_starts, cells = np.arange(len(data)) * sums.shape[1], sums.reshape(-1)
    for member, vote in zip(members, votes.tolist(), strict=True):
        # A member that abstains (NaN) votes for the first class, as in WEKA.
        labels = np.fmax(member.model.predict(data), 0).astype(np.intp)
        cells[row_starts + labels] += vote


class _WeightedError:
    """Scores members on the training rows, whose weights change from round to round."""

    def __init__(self, data: Dataset) -> None:
        self._x, self._y = data.blanked(), data.targets

    def error(self, weights: Floats, model: Model) -> float:
        """Here an unclassified row is not wrong, and the label is the distribution's argmax."""
        labels = predictions_from(model.distribution(self._x), self._x.header)
        wrong = (labels != self._y) & ~np.isnan(labels)
        return divide(total(weights[wrong]), total(weights))

    def raised(self, weights: Floats, model: Model, odds: float) -> Floats:
        return np.where(model.predict(self._x) == self._y, weights, weights * odds)


class AdaBoostM1(Wrapper):
    """Trains members in turn, each with more weight on the rows that the last one got wrong.

    Learnt figures
    --------------
    `fitted.model.members` are the fitted members, and `fitted.model.votes` their voting weights.

    References
    ----------
    Yoav Freund and Robert Schapire (1996), Experiments with a New Boosting Algorithm.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.classifiers import AdaBoostM1
    >>> fitted = AdaBoostM1(iterations=3).fit(wekalike.load_dataset("iris"))
    >>> fitted.model.votes.round(2).tolist()
    [0.69, 1.1, 1.32]
    """

    rounds_option = "iterations"
    reseeds_base = True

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
        random, scorer = Random(self.seed), _WeightedError(data)
        members: list[Fitted] = []
        votes: list[float] = []
        restarts = self.restarts(len(data))
        while len(members) < self.iterations:
            member, error = self._train_member(data, scorer, random, is_first=not members)
            if not 0 < error < 1 or about_at_least(error, 0.5) or about_equal(error, 0):
                if not members:
                    members, votes = [member], [0.0]
                break
            odds = (1 - error) / error
            members.append(member)
            votes.append(math.log(odds))
            weights = next(restarts)
            if weights is None:
                weights = scorer.raised(data.weights, member.model, odds)
            data = data.with_weights(weights * total(data.weights) / total(weights))
            report_progress(len(members) / self.iterations)
        return BoostedModel(members=tuple(members), votes=np.array(votes))

    def restarts(self, rows: int) -> Iterator[Floats | None]:
        """For each round, the weights to go on with in place of the boosted ones, if any."""
        return itertools.repeat(None)

    @property
    def _resamples(self) -> bool:
        return self.resample or Handles.WEIGHTS not in self.base.capabilities()

    def _train_member(
        self, data: Dataset, scorer: _WeightedError, random: Random, *, is_first: bool
    ) -> tuple[Fitted, float]:
        chosen = heaviest_rows(data, self.weight_percent)
        if not self._resamples:
            scheme = reseeded(self.base, random)
            # Only a first member can end up alone, and so give its own probabilities.
            member = scheme.fit(chosen) if is_first else fit_for_labels(scheme, chosen)
            return member, scorer.error(data.weights, member.model)
        bootstrap = Bootstrap(chosen)
        for _ in range(_MOST_RESAMPLES):
            member = self.base.fit(bootstrap.copies(random))
            error = scorer.error(data.weights, member.model)
            if not about_equal(error, 0):
                break
        return member, error
