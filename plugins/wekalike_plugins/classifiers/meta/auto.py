"""The most accurate model that a portfolio of learners gives, with nothing to tune."""

from collections import Counter
from typing import Annotated, NamedTuple

import numpy as np

from wekalike.plugin import (
    Classifier,
    DataError,
    Dataset,
    Handles,
    Option,
    OptionError,
    Random,
    Seed,
    warn,
)
from wekalike.plugin.evaluation import METRIC, Scorer, Split, choose_scorer
from wekalike.plugin.java import total
from wekalike_plugins.classifiers.meta._auto.blending import Blender
from wekalike_plugins.classifiers.meta._auto.leaderboard import (
    BASELINE,
    Leaderboard,
    LeaderboardEntry,
)
from wekalike_plugins.classifiers.meta._auto.model import Blend, BlendMember
from wekalike_plugins.classifiers.meta._auto.portfolio import Candidate, portfolio
from wekalike_plugins.classifiers.meta._auto.selection import Objective
from wekalike_plugins.classifiers.meta._auto.trials import Trial, TrialRunner
from wekalike_plugins.classifiers.meta._out_of_fold import (
    OutOfFold,
    baseline,
    out_of_fold,
    shared_folds,
)
from wekalike_plugins.classifiers.meta._selector.standings import standings
from wekalike_plugins.classifiers.rules.zero_r import ZeroR

# Beside the scheme, what `wekalike advise` needs.
__all__ = ["Auto", "AutoGain", "estimate_gain"]

_FEWEST_ROWS = 10
_USUAL_FOLDS = 5
_ENOUGH_HELD_OUT_ROWS = 3000
_ESTIMATE_ROWS, _ESTIMATE_FOLDS = 2000, 3


class Auto(Classifier):
    """Tries a portfolio of learners on the training rows, and blends those that help.

    It infers the columns' roles, cross-validates forests, boosted trees, linear models, kernel
    machines, a network and nearest neighbours, as far as the data's size allows, and weights them
    by greedy selection. Only those with a weight are trained on all rows and kept. Its text is a
    leaderboard. WEKA has no such scheme.

    Learnt figures
    --------------
    `fitted.measures()` has `NumMembers` and the blend's `OutOfFoldScore`. `fitted.model.members`
    has each member's `name`, `weight` and `fitted` model, and `fitted.model.leaderboard.entries`
    each candidate's `spec`, `score` and `seconds`.

    References
    ----------
    Caruana, Niculescu-Mizil, Crew and Ksikes (2004), Ensemble Selection from Libraries of Models.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.classifiers import Auto, Logistic, OneR
    >>> quick = Auto(candidates=(OneR(), Logistic()), only_given=True)  # Auto() tries many more.
    >>> quick.fit(wekalike.load_dataset("diabetes")).model.members[0].name
    'Logistic'
    """

    handles = (
        Handles.TABULAR
        | Handles.NOMINAL_CLASS
        | Handles.ONE_LABEL_CLASS
        | Handles.NUMERIC_CLASS
        | Handles.WEIGHTS
    )
    takes_roles = True
    infers_roles = True

    metric: Annotated[
        str | None,
        Option(
            "--metric",
            "What the blend is chosen for. The default is the squared error, which for a nominal "
            "class is the Brier score.",
            codec=METRIC,
        ),
    ] = None
    positive: Annotated[
        str | None, Option("--positive", "The metric's label; by default the rarer of two.")
    ] = None
    candidates: Annotated[
        tuple[Classifier, ...], Option("-B", "A further candidate, with its options in quotes.")
    ] = ()
    only_given: Annotated[bool, Option("-only", "Try no candidates but those of -B.")] = False
    folds: Annotated[
        int | None,
        Option(
            "-X",
            "Folds of the inner cross-validation. By default there are 5, of which large data "
            "runs only as many as hold out 3,000 rows.",
            min=2,
        ),
    ] = None
    budget: Annotated[
        float | None,
        Option(
            "-budget",
            "Skip the candidates that would take training past about this many seconds. The result "
            "then depends on the machine.",
            above=0,
        ),
    ] = None
    seed: Seed = 1

    def __post_init__(self) -> None:
        if self.only_given and not self.candidates:
            raise OptionError("Auto -only leaves nothing to try. Name a candidate with -B.")

    def accepted(self) -> Handles:
        """Strings get a role, and each member encodes them for itself."""
        return super().accepted() | Handles.STRING_ATTRIBUTES

    def train(self, data: Dataset) -> Blend:
        data = data if (data.weights > 0).all() else data.take(data.weights > 0)
        if len(data) == 0:
            raise DataError("Auto needs a training row whose weight is above 0.")
        if (mean := total(data.weights) / len(data)) < 1:  # Most learners take weights for counts.
            data = data.with_weights(data.weights / mean)
        scorer = choose_scorer(data, self.metric, self.positive)
        if len(data) < _FEWEST_ROWS:
            return _untried(self._candidates(data)[0], data, scorer)
        splits, method = self._splits(data)
        blend = self._blender(data, splits, scorer).blend(data, str(scorer), method)
        given = set(map(str, self.candidates))
        for entry in blend.leaderboard.entries:
            if entry.left_out and entry.spec in given:
                warn(f"Auto goes on without {entry.name}, which {entry.left_out}")
        return blend

    def held_out_predictions(self, data: Dataset) -> OutOfFold:
        """What `train` would predict for rows that it has not seen, at the cost of one fit.

        The folds are `shared_folds`, so `folds` must be set. No row's own class has a part in the
        weights that it gets.
        """
        assert self.folds is not None
        scorer = choose_scorer(data, self.metric, self.positive)
        blender = self._blender(data, shared_folds(data, self.folds, self.seed), scorer)
        return blender.cross_fitted(data.header, _USUAL_FOLDS)

    def _blender(self, data: Dataset, splits: list[Split], scorer: Scorer) -> Blender:
        candidates, runner = self._candidates(data), TrialRunner(data, splits)
        if self.budget is None:
            trials = runner.run_all(candidates)
        else:
            trials = runner.run_within(candidates, self.budget, self.seed)
        if all(trial.left_out for trial in trials):
            raise DataError(f"No candidate could learn. {candidates[0].name} {trials[0].left_out}")
        rows, zero_r = runner.held_out, baseline(data)
        plain = Trial(Candidate(BASELINE, ZeroR()), zero_r.distribution[rows], zero_r.seconds)
        objective = Objective(data.take(rows), scorer, is_asked_for=self.metric is not None)
        return Blender([*trials, plain], objective, zero_r.distribution[0].copy())

    def _candidates(self, data: Dataset) -> list[Candidate]:
        """The user's come first, so that a budget is spent on them."""
        own = [] if self.only_given else portfolio(data, self.seed)
        given, counts = [], Counter(each.name for each in own)
        for scheme in self.candidates:
            name = scheme.display_name()
            counts[name] += 1
            given.append(Candidate(name if counts[name] == 1 else f"{name} {counts[name]}", scheme))
        return given + own

    def _splits(self, data: Dataset) -> tuple[list[Split], str]:
        """The inner folds, and a sentence on them."""
        folds = min(self.folds or _USUAL_FOLDS, len(data))
        splits = shared_folds(data, folds, self.seed)
        if self.folds is None:
            held_out = np.cumsum([len(split.test) for split in splits])
            splits = splits[: np.searchsorted(held_out, _ENOUGH_HELD_OUT_ROWS) + 1]
        run = f"{folds} folds" if len(splits) == folds else f"{len(splits)} of {folds} folds"
        return splits, (
            f"Scores are from {run} of the {len(data):,} training rows. The blend was chosen on "
            "the same folds, so its own score is a little optimistic."
        )


def _untried(candidate: Candidate, data: Dataset, scorer: Scorer) -> Blend:
    """On a handful of rows, folds would tell nothing."""
    name, scheme = candidate.name, candidate.scheme
    return Blend(
        members=(BlendMember(name=name, fitted=scheme.fit(data), weight=1.0, power=1.0),),
        baseline=baseline(data).distribution[0].copy(),
        leaderboard=Leaderboard(
            entries=(LeaderboardEntry(name=name, spec=str(scheme), weight=1.0),),
            metric=str(scorer),
            method=f"Nothing was compared, since that takes {_FEWEST_ROWS} rows.",
        ),
    )


class AutoGain(NamedTuple):
    """Auto beside another scheme, on the same folds."""

    score: float
    rival_score: float
    gain: float  # Above 0 if Auto is the better, whichever way the metric runs.
    standard_error: float  # of the gain
    rows: int
    folds: int

    @property
    def is_likely(self) -> bool:
        return self.gain > self.standard_error


def estimate_gain(auto: Auto, rival: Classifier, data: Dataset, scorer: Scorer) -> AutoGain:
    """On a sample, if the data is large. The rows must have a class and a weight above 0."""
    if len(data) > _ESTIMATE_ROWS:
        data = data.take(np.sort(Random(auto.seed).permutation(len(data))[:_ESTIMATE_ROWS]))
    splits = shared_folds(data, _ESTIMATE_FOLDS, auto.seed)
    ours = auto.replace(folds=_ESTIMATE_FOLDS).held_out_predictions(data)
    theirs = out_of_fold(rival, data, splits)
    _, second, _ = standings([[ours], [theirs], [baseline(data)]], data, scorer)
    score, rival_score = ours.score(scorer, data), theirs.score(scorer, data)
    gain = scorer.merit(score) - scorer.merit(rival_score)
    error = second.standard_error / (100 if second.score is None else 1)  # from percent
    return AutoGain(score, rival_score, gain, error, len(data), _ESTIMATE_FOLDS)
