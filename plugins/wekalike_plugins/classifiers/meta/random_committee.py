"""An ensemble that differs in its seeds alone."""

from wekalike.plugin import (
    Base,
    Dataset,
    Fitted,
    Job,
    OptionError,
    Seed,
    data_seeded_random,
    default_scheme,
)
from wekalike_plugins.classifiers.meta._ensemble import (
    AveragedModel,
    Committee,
    Iterations,
    Slots,
    levelled,
    reseeded,
)


class CommitteeModel(AveragedModel):
    members: tuple[Fitted, ...]


class RandomCommittee(Committee):
    """Averages copies of a randomised scheme, all trained on the same rows with other seeds."""

    seed: Seed = 1
    slots: Slots = 1
    iterations: Iterations = 10
    base: Base = default_scheme("weka.classifiers.trees.RandomTree")

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.base.seedable:
            raise OptionError(
                f"{self.base.display_name()} has no seed, so RandomCommittee's members would "
                "all be the same. Use Bagging, or a base such as RandomTree."
            )

    def plan(self, data: Dataset) -> list[Job]:
        random = data_seeded_random(data, self.seed)
        rows = levelled(data, self.base, random)
        return [Job(reseeded(self.base, random), rows) for _ in range(self.iterations)]

    def assemble(self, data: Dataset, members: tuple[Fitted, ...]) -> CommitteeModel:
        return CommitteeModel(members=members)
