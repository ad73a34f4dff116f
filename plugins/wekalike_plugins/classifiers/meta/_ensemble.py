"""What schemes over one base, and the ensembles among them, have in common."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Annotated, ClassVar, Protocol, Self, runtime_checkable

import numpy as np

from wekalike.plugin import (
    EPSILON,
    Base,
    Bootstrap,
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
    Random,
    Record,
    fit_many,
    require_memory,
    row_totals,
    weights_differ,
)

Iterations = Annotated[int, Option("-I", "Number of members.", min=1)]
Slots = Annotated[
    int, Option("-num-slots", "Accepted for WEKA's scripts; --threads sets the threads.", min=0)
]

_DEFAULT_BATCH_SIZE = "100"
_LEAST_BYTES_PER_MEMBER = 2000
_MANY_MEMBERS = 10_000


@runtime_checkable
class Voting(Protocol):
    """A model whose members can vote."""

    def vote_shares(self, data: Dataset) -> Floats:
        """For each row and class, the share of the members' voting weight that picks it."""


class Wrapper(Classifier):
    """A scheme over one base. It takes the data that its base takes, with any weights."""

    reseeds_base: ClassVar[bool] = False
    """Whether the base trains with seeds that are drawn from this scheme's."""

    base: Base

    def capabilities(self) -> Handles:
        return self.base.capabilities() | Handles.WEIGHTS

    def display_name(self) -> str:
        return f"{type(self).__name__} over {self.base.display_name()}"

    def share_batch_size(self) -> None:
        """WEKA keeps one `-batch-size`, the base's, and prints it at both levels."""
        if self.batch_size != _DEFAULT_BATCH_SIZE:
            object.__setattr__(self, "base", self.base.replace(batch_size=self.batch_size))
        object.__setattr__(self, "batch_size", self.base.batch_size)


class Committee(Wrapper):
    """An ensemble whose members are independent, so that all can be planned and then trained."""

    reseeds_base = True

    iterations: Iterations = 10

    def __post_init__(self) -> None:
        self.share_batch_size()
        members = self.innermost_members()
        require_memory(_LEAST_BYTES_PER_MEMBER * members, f"{members:,} members")

    def innermost_members(self) -> int:
        each = self.base.innermost_members() if isinstance(self.base, Committee) else 1
        return self.iterations * each

    def capabilities(self) -> Handles:
        return super().capabilities() | Handles.UNLABELLED_ROWS

    def plan(self, data: Dataset) -> list[Job]:
        """One job per member, with every seed drawn."""
        raise NotImplementedError

    def assemble(self, data: Dataset, members: tuple[Fitted, ...]) -> Model:
        raise NotImplementedError

    def train(self, data: Dataset) -> Model:
        return self.assemble(data, tuple(_fit_distinct(self._affordable_plan(data))))

    @property
    def trains_together(self) -> bool:
        return self.base.trains_together

    @classmethod
    def train_many(cls, jobs: Sequence[tuple[Self, Dataset]]) -> list[Model]:
        plans = [scheme._affordable_plan(data) for scheme, data in jobs]
        members = iter(_fit_distinct([job for plan in plans for job in plan]))
        return [
            scheme.assemble(data, tuple(itertools.islice(members, len(plan))))
            for (scheme, data), plan in zip(jobs, plans, strict=True)
        ]

    def _affordable_plan(self, data: Dataset) -> list[Job]:
        """Before very many members, try one, to see whether they can fit."""
        if self.iterations >= _MANY_MEMBERS:
            each = array_bytes(tuple(fit_many(self.replace(iterations=1).plan(data))))
            require_memory(each * self.iterations, f"{self.iterations:,} such members")
        return self.plan(data)


def array_bytes(value: object) -> int:
    """The size of the arrays in a record, at any depth."""
    if isinstance(value, Record):
        value = tuple(vars(value).values())
    if isinstance(value, tuple):
        return sum(map(array_bytes, value))
    return value.nbytes if isinstance(value, np.ndarray) else 0


def _fit_distinct(jobs: Sequence[Job]) -> list[Fitted]:
    """`fit_many`, but a job that is listed again shares its first result."""
    distinct = {id(job): job for job in jobs}
    fitted = dict(zip(distinct, fit_many(list(distinct.values())), strict=True))
    return [fitted[id(job)] for job in jobs]


class AveragedModel(Model):
    """Predicts the mean distribution of its `members`, a field or property of subclasses."""

    if TYPE_CHECKING:

        @property
        def members(self) -> tuple[Fitted, ...]: ...

    @property
    def size(self) -> int:
        return len(self.members)

    def member_inputs(self, data: Dataset) -> Iterable[Dataset]:
        """The rows as each member sees them."""
        return itertools.repeat(data, self.size)

    def distribution(self, data: Dataset) -> Floats:
        return next(self.distributions_by_size(data, [self.size]))

    def distributions_by_size(self, data: Dataset, sizes: Sequence[int]) -> Iterator[Floats]:
        """What ensembles of the first members would predict, for each of these rising sizes."""
        average = Average(data)
        inputs = zip(self.members, self.member_inputs(data), strict=True)
        for size, (member, rows) in enumerate(inputs, 1):
            average.add(member.model, rows)
            if size in sizes:
                yield average.result()

    def vote_shares(self, data: Dataset) -> Floats:
        if not data.header.class_attribute.is_nominal:
            return self.distribution(data)
        votes = np.zeros((len(data), data.header.outputs))
        for member, rows in zip(self.members, self.member_inputs(data), strict=True):
            labels = member.model.predict(rows)
            voted = np.flatnonzero(~np.isnan(labels))
            votes[voted, labels[voted].astype(np.intp)] += 1
        return normalised(votes)

    def describe(self, header: Header) -> str:
        return members_text(member.describe() for member in self.members)

    def validate(self, header: Header) -> None:
        check_members(self.members, header)

    def inputs(self, header: Header) -> Inputs:
        return combined_inputs(header, self.members)


class Average:
    """Members' distributions for some rows, added in member order."""

    def __init__(self, data: Dataset) -> None:
        self._is_nominal = data.header.class_attribute.is_nominal
        self._totals = np.zeros((len(data), data.header.outputs))
        self._counts = np.zeros((len(data), 1))

    def add(self, model: Model, data: Dataset) -> None:
        if self._is_nominal:
            model.add_distribution(data, self._totals)
        else:
            self.add_at(slice(None), model.distribution(data))

    def add_at(self, rows: slice | np.ndarray, distribution: Floats) -> None:
        known = ~np.isnan(distribution)
        self._totals[rows] += np.where(known, distribution, 0)
        self._counts[rows] += known[:, :1]

    def result(self) -> Floats:
        """Rows that no member classified stay unclassified."""
        if self._is_nominal:
            return normalised(self._totals)
        with np.errstate(invalid="ignore"):
            return self._totals / self._counts


def normalised(table: Floats) -> Floats:
    """Each row over its sum, unless that is about 0."""
    sums = row_totals(table)
    return table / np.where(np.abs(sums) < EPSILON, 1, sums)[:, None]


def members_text(texts: Iterable[str]) -> str:
    return "All the base classifiers: \n\n" + "".join(f"{text}\n\n" for text in texts)


def check_members(members: Sequence[Fitted], header: Header) -> None:
    if not members or any(member.header.difference_from(header) for member in members):
        raise ValueError("the members do not fit the ensemble's header")


def reseeded(scheme: Classifier, random: Random) -> Classifier:
    """A seedable scheme gets the next draw as its seed; for any other nothing is drawn."""
    return scheme.with_seed(random.next_int()) if scheme.seedable else scheme


def needs_levelling(scheme: Classifier) -> bool:
    return Handles.WEIGHTS not in scheme.capabilities()


def levelled(data: Dataset, scheme: Classifier, random: Random) -> Dataset:
    """For a scheme that cannot use weights, a sample drawn by them."""
    if not needs_levelling(scheme):
        return data
    if weights_differ(data):
        return Bootstrap(data).copies(random)
    return data.with_weights(np.ones(len(data)))


def combined_inputs(header: Header, members: Iterable[Fitted]) -> Inputs:
    """For a model that reads no column but through its members."""
    unused = {header.names[column]: column for column in header.feature_indices}
    for member in members:
        inputs = member.inputs
        for column in inputs.used:
            unused.pop(inputs.header.names[column], None)
        if inputs.is_lenient or not unused:
            return Inputs(header)
    return Inputs(header, frozenset(unused.values()))
