"""Bootstrap aggregation."""

import functools
import math
from dataclasses import replace
from typing import Annotated, TypeVar

import numpy as np

from wekalike.plugin import (
    Base,
    Classifier,
    Dataset,
    Fitted,
    Floats,
    Handles,
    Header,
    Ints,
    Job,
    Option,
    OptionError,
    Random,
    Seed,
    default_scheme,
    parallel_map,
)
from wekalike.plugin.ensembles import (
    Average,
    AveragedModel,
    Bootstrap,
    Committee,
    Iterations,
    Slots,
    add_distribution,
    predictions_from,
    reseeded,
    thread_count,
)
from wekalike.plugin.evaluation import Evaluation, ReportStyle, Scored, class_priors, summary_text
from wekalike.plugin.java import wrap_int32

BagPercent = Annotated[
    int, Option("-P", "Size of each bag, in percent of the training rows.", min=1, max=100)
]
OutOfBag = Annotated[
    bool, Option("-O", "Score each row with the members that did not train on it.")
]
StoreOutOfBag = Annotated[
    bool,
    Option("-store-out-of-bag-predictions", "Accepted for WEKA's scripts; it changes no output."),
]
OutOfBagInformation = Annotated[
    bool,
    Option("-output-out-of-bag-complexity-statistics", "With -O, add the information statistics."),
]
PrintMembers = Annotated[bool, Option("-print", "Print every member.")]


class Bagged(AveragedModel):
    """What Bagging's and RandomForest's models report."""

    base: Classifier  # untrained, as the text shows it
    print_members: bool
    out_of_bag_summary: str = ""
    out_of_bag_error: float = math.nan

    def describe(self, header: Header) -> str:
        text = f"Bagging with {self.size} iterations and base learner\n\n{self.base.spec()}"
        if self.print_members:
            text += super().describe(header)
        if self.out_of_bag_summary:
            text += f"\n\n*** Out-of-bag estimates ***\n\n{self.out_of_bag_summary}"
        return text

    def measures(self, header: Header) -> dict[str, float]:
        return {"OutOfBagError": self.out_of_bag_error if self.out_of_bag_summary else -1}


BaggedT = TypeVar("BaggedT", bound=Bagged)


class BaggedModel(Bagged):
    members: tuple[Fitted, ...]


class Bagging(Committee):
    """Averages copies of a scheme, each trained on its own random sample of the rows.

    Learnt figures
    --------------
    `fitted.model.members` are the fitted members. With `out_of_bag`, `fitted.measures()` has
    `OutOfBagError`: the error rate, or the mean absolute error of a numeric class.

    References
    ----------
    Leo Breiman (1996), Bagging Predictors.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.classifiers import Bagging, J48
    >>> fitted = Bagging(base=J48(), out_of_bag=True).fit(wekalike.load_dataset("iris"))
    >>> round(fitted.measures()["OutOfBagError"], 3)
    0.062
    """

    bag_percent: BagPercent = 100
    out_of_bag: OutOfBag = False
    store_out_of_bag: StoreOutOfBag = False
    out_of_bag_information: OutOfBagInformation = False
    copies_as_weights: Annotated[
        bool,
        Option("-represent-copies-using-weights", "Give a row drawn twice a weight of 2."),
    ] = False
    print_members: PrintMembers = False
    seed: Seed = 1
    slots: Slots = 1
    iterations: Iterations = 10
    base: Base = default_scheme("weka.classifiers.trees.REPTree")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.copies_as_weights and Handles.WEIGHTS not in self.base.capabilities():
            raise OptionError(
                f"{self.base.display_name()} cannot use weights. "
                "Drop Bagging's -represent-copies-using-weights."
            )

    def plan(self, data: Dataset) -> list[Job]:
        bootstrap = Bootstrap(data)
        sample = bootstrap.counts if self.copies_as_weights else bootstrap.copies

        def bag(member: int) -> Dataset:
            return sample(self.bag_random(member), self.bag_percent)

        seeds = Random(self.seed)
        return [
            Job(reseeded(self.base, seeds), functools.partial(bag, member))
            for member in range(self.iterations)
        ]

    def assemble(self, data: Dataset, members: tuple[Fitted, ...]) -> BaggedModel:
        model = BaggedModel(members=members, base=self.base, print_members=self.print_members)
        return self.with_estimates(model, data)

    def with_estimates(self, model: BaggedT, data: Dataset) -> BaggedT:
        """Add the out-of-bag figures, if they are asked for."""
        if not self.out_of_bag:
            return model
        result = self._score_out_of_bag(data, model.members)
        summary = summary_text(result, ReportStyle(information=self.out_of_bag_information))
        error = result.error_rate if result.is_nominal else result.mean_absolute_error
        return replace(model, out_of_bag_summary=summary, out_of_bag_error=error)

    def bag_random(self, member: int) -> Random:
        return Random(wrap_int32(self.seed + member))

    def _score_out_of_bag(self, data: Dataset, members: tuple[Fitted, ...]) -> Evaluation:
        bootstrap = Bootstrap(data)

        def predict(member: int) -> tuple[Ints, Floats]:
            drawn = bootstrap.rows(self.bag_random(member), self.bag_percent)
            left_out = np.flatnonzero(np.bincount(drawn, minlength=len(data)) == 0)
            rows, model = data.take(left_out).blanked(), members[member].model
            if not (len(rows) and data.header.classes):
                return left_out, members[member].distribution(rows)
            votes = np.zeros((len(rows), data.header.outputs))
            add_distribution(model, rows, votes)
            return left_out, votes

        average = Average(data)
        # A few members at a time, so that their predictions need not all be held at once.
        numbers, step = range(len(members)), 4 * thread_count()
        for start in numbers[::step]:
            for rows, distribution in parallel_map(predict, numbers[start : start + step]):
                average.add_at(rows, distribution)
        distribution = average.result()
        scored = ~np.isnan(predictions_from(distribution, data.header))
        return Evaluation([Scored(data.take(scored), distribution[scored], class_priors(data))])
