"""Choosing one of several schemes by its error."""

from typing import Annotated, Self

from wekalike.plugin import (
    Classifier,
    Dataset,
    Fitted,
    Handles,
    Header,
    Job,
    Option,
    OptionError,
    Random,
    Seed,
    fit_many,
)
from wekalike.plugin.ensembles import Members, WrappedModel, shared_capabilities
from wekalike.plugin.evaluation import Evaluation, Scored, stratify
from wekalike_plugins.classifiers.meta._tuning.search import (
    best_first,
    candidate_scores,
    inner_folds,
)
from wekalike_plugins.classifiers.rules.zero_r import ZeroR


class ChosenSchemeModel(WrappedModel):
    member: Fitted
    candidates: tuple[Classifier, ...]  # with their options as they are afterwards
    errors: tuple[float, ...]
    is_cross_validated: bool

    @property
    def wrapped(self) -> Fitted:
        return self.member

    def describe(self, header: Header) -> str:
        basis = "cross validation error" if self.is_cross_validated else "error on training data"
        specs = "".join(f"\t{candidate.spec()}\n" for candidate in self.candidates)
        return (
            f"MultiScheme selection using {basis} from the following:\n{specs}"
            f"Selected scheme: {self.member.trained_scheme.spec()}\n\n{self.member}"
        )

    def tuned_values(self, header: Header) -> dict[str, float]:
        return {}  # They would differ from one winner to the next.


class MultiScheme(Classifier):
    """Uses whichever of its members has the least error rate, or root mean squared error.

    By default the error is that on the training rows, which favours members that memorise them.
    Give -X 10 to cross-validate.

    Learnt figures
    --------------
    `fitted.model.errors` has each member's error, and `fitted.model.member` is the fitted winner.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.classifiers import MultiScheme
    >>> scheme = MultiScheme(members=["ZeroR", "J48"], folds=5)
    >>> scheme.fit(wekalike.load_dataset("iris")).model.member.scheme
    J48()
    """

    folds: Annotated[
        int, Option("-X", "Folds that judge each member; 0 or 1 uses the training rows.", min=0)
    ] = 0
    seed: Seed = 1
    members: Members = (ZeroR(),)

    def __post_init__(self) -> None:
        if not self.members:
            raise OptionError("MultiScheme needs at least one member (-B).")

    def capabilities(self) -> Handles:
        return shared_capabilities(self.members) & ~Handles.WEIGHTS

    def train(self, data: Dataset) -> ChosenSchemeModel:
        order = Random(self.seed).permutation(len(data))
        if self.folds > 1:
            order = stratify(data, order, self.folds)
            splits = inner_folds(order, self.folds)
            errors = candidate_scores(self.members, data, splits, lambda result: result.error_rate)
            best = best_first(errors, lower_is_better=True)[0]
            member = self.members[best].fit(data.take(order))
            candidates = (*self.members[:best], member.trained_scheme, *self.members[best + 1 :])
        else:
            rows = data.take(order)
            fitted = fit_many([Job(scheme, rows) for scheme in self.members])
            errors = [_training_error(each, rows) for each in fitted]
            member = fitted[best_first(errors, lower_is_better=True)[0]]
            candidates = tuple(each.trained_scheme for each in fitted)
        return ChosenSchemeModel(
            member=member,
            candidates=candidates,
            errors=tuple(errors),
            is_cross_validated=self.folds > 1,
        )

    def as_trained(self, model: ChosenSchemeModel) -> Self:
        return self.replace(members=model.candidates)


def _training_error(fitted: Fitted, rows: Dataset) -> float:
    distribution = fitted.raw_distribution(rows)
    return Evaluation([Scored(rows, distribution, decided=fitted.decide(distribution))]).error_rate
