"""Ensembles whose members are independent of each other."""

import itertools
from collections.abc import Sequence
from typing import Annotated, Self

import numpy as np

from wekalike.data import Dataset
from wekalike.ensembles.wrapper import Wrapper
from wekalike.learners.capabilities import Handles
from wekalike.learners.classifier import Fitted
from wekalike.learners.fitting import Job, fit_many
from wekalike.learners.model import Model
from wekalike.limits import require_memory
from wekalike.options.option import Option
from wekalike.scheme.record import Record

Iterations = Annotated[int, Option("-I", "Number of members.", min=1)]
Slots = Annotated[
    int, Option("-num-slots", "Accepted for WEKA's scripts; --threads sets the threads.", min=0)
]
_LEAST_BYTES_PER_MEMBER = 2000
_MANY_MEMBERS = 10_000


class Committee(Wrapper):
    """The base of ensembles with independent members. Subclasses write `plan` and `assemble`."""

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
