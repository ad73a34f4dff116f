"""An ensemble whose members each see the attributes in another rotation."""

import functools
from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

import numpy as np

from wekalike.plugin import (
    Attribute,
    Base,
    DataError,
    Dataset,
    Filter,
    Fitted,
    Floats,
    Handles,
    Header,
    Inputs,
    Ints,
    Job,
    Model,
    Option,
    Random,
    Record,
    Seed,
    default_scheme,
    fit_many,
)
from wekalike.plugin.ensembles import (
    AveragedModel,
    Iterations,
    Slots,
    Wrapper,
    data_seeded_random,
    resampled_by_weight,
    reseeded,
)
from wekalike.plugin.java import round_half_up
from wekalike_plugins.classifiers.meta._projections import Projection, fit_projection, group_header
from wekalike_plugins.classifiers.rules.zero_r import fallback_model
from wekalike_plugins.common.preparation import Preparation
from wekalike_plugins.filters.unsupervised.attribute.normalize import Normalize
from wekalike_plugins.filters.unsupervised.attribute.remove_useless import RemoveUseless

_RANDOM_ROWS = 10
_MOST_RETRIES = 10


class Rotation(Record):
    """One member's projections of groups of attributes."""

    groups: tuple[tuple[int, ...], ...]
    projections: tuple[Projection, ...]
    output: Header

    def transform(self, data: Dataset) -> Dataset:
        cells, target = data.values, data.header.class_position
        parts = [
            projection.apply(cells.take([*group, target], axis=1))
            for group, projection in zip(self.groups, self.projections, strict=True)
        ]
        return Dataset(self.output, np.column_stack([*parts, data.targets]), data.weights)


class RotationForestModel(AveragedModel):
    preparation: Preparation
    rotations: tuple[Rotation, ...]
    members: tuple[Fitted, ...]

    def member_inputs(self, data: Dataset) -> Iterator[Dataset]:
        data = self.preparation.transform(data)
        return (rotation.transform(data) for rotation in self.rotations)

    def validate(self, header: Header) -> None:
        features = set(self.preparation.output(header).feature_indices)
        for rotation, member in zip(self.rotations, self.members, strict=True):
            used = {column for group in rotation.groups for column in group}
            if not used <= features or member.header.difference_from(rotation.output):
                raise ValueError("a rotation does not fit its member")
        if not self.members:
            raise ValueError("the forest has no members")
        try:
            list(self.member_inputs(Dataset(header, np.full((1, len(header.attributes)), np.nan))))
        except (LookupError, DataError) as error:
            raise ValueError("a projection does not fit its group") from error

    def inputs(self, header: Header) -> Inputs:
        useful = self.preparation.steps[0]
        return useful.inputs_for(useful.output.feature_indices)


class RotationForest(Wrapper):
    """Averages trees, each on the principal components of its own random groups of attributes.

    Each group's components come from a sample of some of the classes. Constant attributes are
    dropped and numbers scaled from 0 to 1 first. It is among the most accurate schemes on numeric
    attributes.

    Learnt figures
    --------------
    `fitted.model.members` are the fitted members, and `fitted.model.rotations` has each one's
    `groups` and `projections`.

    References
    ----------
    Rodriguez, Kuncheva and Alonso (2006), Rotation Forest: A New Classifier Ensemble Method.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.classifiers import RotationForest
    >>> fitted = RotationForest(iterations=1).fit(wekalike.load_dataset("iris"))
    >>> fitted.model.rotations[0].groups
    ((3, 2, 1), (0, 2, 3))
    """

    reseeds_base = True

    counts_groups: Annotated[
        bool, Option("-N", "Take -G and -H for numbers of groups, and not for their sizes.")
    ] = False
    least_group: Annotated[int, Option("-G", "The least size of a group.", min=1)] = 3
    greatest_group: Annotated[int, Option("-H", "The greatest size of a group.", min=1)] = 3
    removed_percent: Annotated[
        int, Option("-P", "Percent of the rows to leave out of a group's sample.", min=0, max=99)
    ] = 50
    projection: Annotated[Filter, Option("-F", "The filter that projects a group.")] = (
        default_scheme("weka.filters.unsupervised.attribute.PrincipalComponents -R 1.0")
    )
    seed: Seed = 1
    slots: Slots = 1
    iterations: Iterations = 10
    base: Base = default_scheme("weka.classifiers.trees.J48")

    def capabilities(self) -> Handles:
        pooled = Handles.STRING_ATTRIBUTES | Handles.RELATIONAL_ATTRIBUTES
        return super().capabilities() & ~pooled | Handles.UNLABELLED_ROWS

    def train(self, data: Dataset) -> Model:
        random = data_seeded_random(data, self.seed)
        preparation, prepared = Preparation.fit([RemoveUseless(), Normalize()], data)
        if not prepared.header.features:
            return fallback_model(self, data)
        limit = len((prepared if self.counts_groups else data).header.features)
        groupings = [self._groups(prepared.header, limit, random) for _ in range(self.iterations)]
        pools, cells = _pools(prepared), prepared.values
        rotations, jobs = [], []
        for number, groups in enumerate(groupings):
            projections, features = [], []
            for place, group in enumerate(groups):
                columns = np.array([*group, prepared.header.class_position])
                sample = cells[np.ix_(self._sample(pools, random), columns)]
                projection, made = self._project(
                    group_header(prepared.header, group), sample, random
                )
                projections.append(projection)
                features += [replace(each, name=f"{each.name}_{place}") for each in made]
            target = data.header.class_attribute
            output = Header(f"rotated-{number}-", (*features, target), len(features))
            rotations.append(Rotation(groups=groups, projections=tuple(projections), output=output))
            rows = resampled_by_weight(prepared, self.base, random)
            draw = functools.partial(rotations[-1].transform, rows)
            jobs.append(Job(reseeded(self.base, random), draw))
        return RotationForestModel(
            preparation=preparation, rotations=tuple(rotations), members=tuple(fit_many(jobs))
        )

    def _groups(self, header: Header, limit: int, random: Random) -> tuple[tuple[int, ...], ...]:
        columns = random.shuffled(header.feature_indices).tolist()
        count = len(columns)
        low, high = sorted(min(end, limit) for end in (self.least_group, self.greatest_group))
        sizes: list[int] = []
        if self.counts_groups:
            groups = low + random.next_below(high - low + 1)
            sizes = [count // groups + (number < count % groups) for number in range(groups)]
        else:
            while sum(sizes) < count:
                sizes.append(low + random.next_below(high - low + 1))
            sizes.sort()
        columns += [columns[random.next_below(count)] for _ in range(sum(sizes) - count)]
        remaining = iter(columns)
        return tuple(tuple(next(remaining) for _ in range(size)) for size in sizes)

    def _sample(self, pools: list[Ints], random: Random) -> Ints:
        chosen = [pool for pool in pools if random.next_int() < 0]
        rows = np.concatenate(chosen or [pools[random.next_below(len(pools))]])
        rows = random.shuffled(random.shuffled(rows))
        dropped = round_half_up(len(rows) * self.removed_percent / 100)
        return rows[dropped:] if len(rows) - dropped >= 2 else rows

    def _project(
        self, header: Header, sample: Floats, random: Random
    ) -> tuple[Projection, list[Attribute]]:
        """Where no attribute of the sample varies, random rows are added until one does."""
        rows = sample
        for _ in range(_MOST_RETRIES):
            try:
                return fit_projection(self.projection, header, rows)
            except DataError:
                sample = np.vstack([sample, _random_rows(header, random)])
                rows = np.vstack([rows, sample])
        return fit_projection(self.projection, header, rows)


def _pools(data: Dataset) -> list[Ints]:
    """The rows of each class, and last any without one."""
    if not data.header.classes:
        return [np.arange(len(data))]
    labels = data.y
    *pools, unlabelled = (np.flatnonzero(labels == at) for at in (*range(data.header.outputs), -1))
    return [*pools, unlabelled] if len(unlabelled) else pools


def _random_rows(header: Header, random: Random) -> Floats:
    """Copies of the last of as many random rows."""
    rows = [
        [
            random.next_below(len(each.labels)) if each.labels else random.next_double()
            for each in header.attributes
        ]
        for _ in range(_RANDOM_ROWS)
    ]
    return np.array([rows[-1]] * _RANDOM_ROWS, dtype=np.float64)
