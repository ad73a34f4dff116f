"""Choosing an ensemble for the data at hand."""

from typing import Annotated

import numpy as np

from wekalike.plugin import (
    FILE,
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
    warn,
)
from wekalike.plugin.ensembles import (
    check_members,
    combined_inputs,
    normalised,
    shared_capabilities,
)
from wekalike.plugin.evaluation import METRIC, Threshold, choose_scorer
from wekalike_plugins.classifiers.meta._out_of_fold import shares_to_average
from wekalike_plugins.classifiers.meta._selector.attributes import (
    ATTRIBUTE_NAMES,
    FOLDS,
    MetaAttributes,
    meta_attributes,
)
from wekalike_plugins.classifiers.meta._selector.decision import (
    RACING_MODES,
    EnsembleDecision,
    Mode,
)
from wekalike_plugins.classifiers.meta._selector.ensembles import (
    BOOSTING,
    ENSEMBLES,
    FOREST,
    FULL_SIZE,
    ensembles,
)
from wekalike_plugins.classifiers.meta._selector.metatree import (
    HeldOutAccuracy,
    Hint,
    Hints,
    MetaCondition,
    MetaSplit,
    MetaTree,
    follow,
    published_hint,
)
from wekalike_plugins.classifiers.meta._selector.race import (
    FEWEST_ROWS,
    Race,
    RaceRunner,
    usual_effort,
)
from wekalike_plugins.classifiers.meta._selector.report import (
    BASELINE,
    decision_text,
    hint_sections,
    race_sections,
    too_few_rows_text,
)
from wekalike_plugins.classifiers.meta._selector.standings import CandidateResult

# Beside the scheme, what `wekalike advise` and the meta-tree's study are built from.
__all__ = [
    "ATTRIBUTE_NAMES",
    "BASELINE",
    "BOOSTING",
    "ENSEMBLES",
    "FEWEST_ROWS",
    "FOLDS",
    "FOREST",
    "FULL_SIZE",
    "CandidateResult",
    "EnsembleDecision",
    "EnsembleSelector",
    "HeldOutAccuracy",
    "Hint",
    "Hints",
    "MetaAttributes",
    "MetaCondition",
    "MetaSplit",
    "MetaTree",
    "Race",
    "ensembles",
    "follow",
    "hint_sections",
    "meta_attributes",
    "published_hint",
    "race_sections",
    "too_few_rows_text",
]


class SelectedEnsemble(Model):
    decision: EnsembleDecision
    members: tuple[Fitted, ...]  # The winner, or those that vote.
    print_members: bool

    def distribution(self, data: Dataset) -> Floats:
        first, *others = self.members
        if not others:
            return first.model.distribution(data)
        shares = (shares_to_average(member, data) for member in others)
        return normalised(sum(shares, shares_to_average(first, data)))

    def decision_threshold(self, header: Header) -> Threshold | None:
        first, *others = self.members
        return None if others else first.threshold

    def predict(self, data: Dataset) -> Floats:
        first, *others = self.members
        return super().predict(data) if others else first.model.predict(data)

    def describe(self, header: Header) -> str:
        specs = "".join(f"  {member.trained_scheme}\n" for member in self.members)
        models = "".join(f"\n{member}\n" for member in self.members if self.print_members)
        return (
            f"EnsembleSelector, mode {self.decision.mode}\n\n{decision_text(self.decision)}\n"
            f"{self.summary(header)}{specs}{models}"
        )

    def summary(self, header: Header) -> str:
        names = ", ".join(self.decision.names[place] for place in self.decision.chosen)
        return f"Selected: {'a vote of ' if len(self.members) > 1 else ''}{names}\n"

    def validate(self, header: Header) -> None:
        check_members(self.members, header)
        self.decision.validate()

    def inputs(self, header: Header) -> Inputs:
        return combined_inputs(header, self.members)


class EnsembleSelector(Classifier):
    """Finds which of four tree ensembles suits the training rows, and builds that one.

    The four are RandomForest, and Bagging, AdaBoostM1 and RandomSubSpace over J48. By default they
    race in a cross-validation of the training rows. The modes metatree and rules go by the size
    of trees grown on the data instead; they are quicker, and on new data sets no better than always
    taking RandomForest. `wekalike advise` prints the same report without building a model. WEKA
    has no such scheme.

    Learnt figures
    --------------
    `fitted.model.members` holds what was built. `fitted.model.decision.race.standings` has each
    candidate's result, the leader first, and `fitted.model.decision.hints.attributes` the ten
    meta-attributes.

    References
    ----------
    Peter Kokol and Gregor Stiglic, Building Ensembles Using Decision Tree Metrics Based Meta-Trees.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.classifiers import EnsembleSelector
    >>> fitted = EnsembleSelector(iterations=4, effort=0).fit(wekalike.load_dataset("iris"))
    >>> len(fitted.model.decision.race.standings)
    4
    """

    handles = Handles.TABULAR | Handles.NOMINAL_CLASS | Handles.WEIGHTS

    mode: Annotated[
        Mode,
        Option(
            "-M",
            "Take the race's winner, the meta-tree's hint or the published rules' hint, or let all "
            "vote that end the race within one standard error of the winner.",
        ),
    ] = "race"
    iterations: Annotated[int, Option("-I", "Trees in each ensemble.", min=1)] = FULL_SIZE
    effort: Annotated[
        int | None,
        Option(
            "-E",
            "Repeats of the race's 5-fold cross-validation; 0 is a short race, of 3 folds and 24 "
            "trees. The default is 3, and fewer from 1,500 rows.",
            min=0,
            max=1000,
        ),
    ] = None
    budget: Annotated[
        float | None,
        Option(
            "-budget",
            "Race for about this many seconds, in place of -E. The result then depends on the "
            "machine.",
            above=0,
        ),
    ] = None
    candidates: Annotated[
        tuple[Classifier, ...], Option("-B", "A further candidate, with its options in quotes.")
    ] = ()
    metatree: Annotated[
        str | None, Option("-F", "A meta-tree from `wekalike study metatree`.", codec=FILE)
    ] = None
    metric: Annotated[
        str | None,
        Option("--metric", "What ranks the candidates (default: accuracy).", codec=METRIC),
    ] = None
    positive: Annotated[
        str | None, Option("--positive", "The metric's label; by default the rarer of two.")
    ] = None
    print_members: Annotated[bool, Option("-print", "Print the selected model too.")] = False
    seed: Seed = 1

    def __post_init__(self) -> None:
        if self.effort is not None and self.budget is not None:
            raise OptionError("An effort and a budget both set the race's length. Drop one.")
        settings = (self.effort, self.budget, self.metric, self.positive)
        sets_race = self.candidates or any(each is not None for each in settings)
        if sets_race and self.mode not in RACING_MODES:
            raise OptionError(
                f"-M {self.mode} runs no race. Drop -B, -E, -budget, --metric and --positive, or "
                "use race."
            )

    def capabilities(self) -> Handles:
        return self.handles & shared_capabilities(self.candidates)

    def admit(self, data: Dataset) -> Dataset:
        # The checks run twice so that a refusal names whichever scheme is its cause.
        if self.candidates:
            self.replace(candidates=()).admit(data)
        for candidate in self.candidates:
            candidate.admit(data)
        return super().admit(data)

    def train(self, data: Dataset) -> SelectedEnsemble:
        decision, _ = self.decide(data)
        if decision.lacks_rows:
            warn(too_few_rows_text(decision))
        members = fit_many([Job(decision.field[place], data) for place in decision.chosen])
        return SelectedEnsemble(
            decision=decision, members=tuple(members), print_members=self.print_members
        )

    def decide(self, data: Dataset) -> tuple[EnsembleDecision, list[float]]:
        """The decision on admitted rows, and the seconds that each candidate raced for."""
        scorer = choose_scorer(data, self.metric or "accuracy", self.positive)
        tree = MetaTree.read(self.metatree)
        rows = int(np.count_nonzero(data.weights))
        hints = tree.hints(meta_attributes(data, self.seed)) if rows >= FOLDS else None
        runner = RaceRunner(data, scorer, self.candidates, self.iterations, self.seed)
        races = self.mode in RACING_MODES and rows >= FEWEST_ROWS
        decision = EnsembleDecision(
            mode=self.mode,
            field=(*ensembles(self.iterations, self.seed).values(), *self.candidates),
            hints=hints,
            race=self._race(runner, rows) if races else None,
        )
        return decision, runner.seconds

    def _race(self, runner: RaceRunner, rows: int) -> Race:
        if self.budget is not None:
            return runner.race_within(self.budget)
        return runner.race(usual_effort(rows) if self.effort is None else self.effort)
