"""Schemes that train one copy of their base on each of several views of the rows."""

import itertools
from collections.abc import Callable, Sequence
from typing import Self, TypeAlias

import numpy as np

from wekalike.plugin import Dataset, Fitted, Job, Model, fit_many
from wekalike.plugin.ensembles import Wrapper

Assemble: TypeAlias = Callable[[tuple[Fitted, ...]], Model]


class Decomposing(Wrapper):
    """Subclasses write `plan`. A base that trains in batches still can."""

    def plan(self, data: Dataset) -> tuple[Assemble, list[Job]]:
        """What makes the model of the fitted members, and a job for each of them."""
        raise NotImplementedError

    def train(self, data: Dataset) -> Model:
        return self.train_many([(self, data)])[0]

    @property
    def trains_together(self) -> bool:
        return self.base.trains_together

    @classmethod
    def train_many(cls, jobs: Sequence[tuple[Self, Dataset]]) -> list[Model]:
        plans = [scheme.plan(data) for scheme, data in jobs]
        members = iter(fit_many([job for _, own in plans for job in own]))
        return [assemble(tuple(itertools.islice(members, len(own)))) for assemble, own in plans]


def under_own_class(data: Dataset, member: Fitted) -> Dataset:
    """Rows to predict, for a member that has learnt another class in the place of theirs."""
    return data.with_targets(np.full(len(data), np.nan), member.header.class_attribute)
