"""An ensemble whose members each see some of the attributes."""

import functools
from collections.abc import Iterator
from typing import Annotated

from wekalike.plugin import Base, Dataset, Fitted, Header, Job, Model, Option, Seed, default_scheme
from wekalike.plugin.ensembles import (
    AveragedModel,
    Committee,
    Iterations,
    Slots,
    data_seeded_random,
    ignores_weights,
    members_text,
    resampled_by_weight,
    reseeded,
)
from wekalike.plugin.java import round_half_up
from wekalike_plugins.classifiers.meta._filtered_text import filtered_text
from wekalike_plugins.classifiers.rules.zero_r import fallback_model

# WEKA builds each member from this filter, and its text says so.
_REMOVE = "weka.filters.unsupervised.attribute.Remove"


class SubspaceModel(AveragedModel):
    members: tuple[Fitted, ...]
    subspaces: tuple[tuple[int, ...], ...]  # each member's columns, class last

    def member_inputs(self, data: Dataset) -> Iterator[Dataset]:
        for member, columns in zip(self.members, self.subspaces, strict=True):
            yield _reduced(data, columns, member.header)

    def describe(self, header: Header) -> str:
        return members_text(map(_member_text, self.members, self.subspaces))

    def validate(self, header: Header) -> None:
        if not self.members:
            raise ValueError("the ensemble has no members")
        empty = Dataset.empty(header)
        for member, columns in zip(self.members, self.subspaces, strict=True):
            if member.header.difference_from(_reduced(empty, columns).header):
                raise ValueError("a member does not fit its subspace")


class RandomSubSpace(Committee):
    """Averages copies of a scheme, each trained on its own random subset of the attributes.

    Learnt figures
    --------------
    `fitted.model.members` are the fitted members, and `fitted.model.subspaces` the columns of each,
    with the class last.

    References
    ----------
    Tin Kam Ho (1998), The Random Subspace Method for Constructing Decision Forests.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.classifiers import RandomSubSpace
    >>> RandomSubSpace(iterations=2).fit(wekalike.load_dataset("iris")).model.subspaces
    ((2, 3, 4), (0, 1, 4))
    """

    subspace_size: Annotated[
        float, Option("-P", "Attributes per member: a share if below 1, else a count.", min=0)
    ] = 0.5
    seed: Seed = 1
    slots: Slots = 1
    iterations: Iterations = 10
    base: Base = default_scheme("weka.classifiers.trees.REPTree")

    def plan(self, data: Dataset) -> list[Job]:
        if not (self.base.seedable or ignores_weights(self.base)):
            # Nothing else is drawn, so equal subspaces give equal members.
            job_on = functools.cache(lambda columns: Job(self.base, _filtered(data, columns)))
            return [job_on(columns) for _, columns in self._draw_subspaces(data)]
        jobs = []
        for seed, columns in self._draw_subspaces(data):
            random = data_seeded_random(data, seed)
            rows = resampled_by_weight(data, self.base, random)
            jobs.append(Job(reseeded(self.base, random), _filtered(rows, columns)))
        return jobs

    def assemble(self, data: Dataset, members: tuple[Fitted, ...]) -> Model:
        if not members:
            return fallback_model(self, data)
        subspaces = tuple(columns for _, columns in self._draw_subspaces(data))
        return SubspaceModel(members=members, subspaces=subspaces)

    def _draw_subspaces(self, data: Dataset) -> Iterator[tuple[int, tuple[int, ...]]]:
        features = list(data.header.feature_indices)
        if not features:
            return
        wanted = self.subspace_size * (len(features) if self.subspace_size < 1 else 1)
        size = max(1, round_half_up(min(wanted, len(features))))
        random = data_seeded_random(data, self.seed)
        for _ in range(self.iterations):
            seed = random.next_int()
            features = random.shuffled(features).tolist()
            yield seed, (*features[:size], data.header.class_position)


def _reduced(data: Dataset, columns: tuple[int, ...], header: Header | None = None) -> Dataset:
    """Told to keep every attribute, Remove does not reorder them."""
    return data if len(columns) == len(data.header.attributes) else data.select(columns, header)


def _filtered(data: Dataset, columns: tuple[int, ...]) -> Dataset:
    """A member's training rows, under the relation that its text, or a nested one, shows."""
    relation = f"{data.header.relation}-{_REMOVE}-V-R{_positions(columns)}"
    return _reduced(data, columns).with_relation(relation)


def _positions(columns: tuple[int, ...]) -> str:
    return ",".join(str(column + 1) for column in columns)


def _member_text(member: Fitted, columns: tuple[int, ...]) -> str:
    filter_spec = f"{_REMOVE} -V -R {_positions(columns)}"
    base_spec = member.trained_scheme.spec()
    return filtered_text(base_spec, filter_spec, member.header, member.describe())
