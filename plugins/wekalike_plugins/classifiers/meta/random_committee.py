"""An ensemble that differs in its seeds alone."""

from typing import TypeVar

from wekalike.plugin import Base, Dataset, Fitted, Job, OptionError, Scheme, Seed, default_scheme
from wekalike.plugin.ensembles import (
    AveragedModel,
    Committee,
    Iterations,
    Slots,
    Wrapper,
    data_seeded_random,
    resampled_by_weight,
)

SchemeT = TypeVar("SchemeT", bound=Scheme)

_WITHOUT_SIGN = 0x7FFFFFFF


class CommitteeModel(AveragedModel):
    members: tuple[Fitted, ...]


class RandomCommittee(Committee):
    """Averages copies of a randomised scheme, all trained on the same rows with other seeds.

    Learnt figures
    --------------
    `fitted.model.members` are the fitted members.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.classifiers import RandomCommittee
    >>> fitted = RandomCommittee(iterations=3).fit(wekalike.load_dataset("iris"))
    >>> len({member.scheme.seed for member in fitted.model.members})
    3
    """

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
        rows = resampled_by_weight(data, self.base, random)
        return [
            Job(_seeded_throughout(self.base, random.next_int()), rows)
            for _ in range(self.iterations)
        ]

    def assemble(self, data: Dataset, members: tuple[Fitted, ...]) -> CommitteeModel:
        return CommitteeModel(members=members)


def _seeded_throughout(scheme: SchemeT, seed: int) -> SchemeT:
    """The members share their rows, so the seed must reach every part that draws numbers."""
    if scheme.seedable:
        scheme = scheme.with_seed(seed & _WITHOUT_SIGN if _ignores_negative_seeds(scheme) else seed)
    if isinstance(scheme, Wrapper) and _passes_seeds_on(scheme):
        return scheme
    return scheme.with_parts(lambda part: _seeded_throughout(part, seed))


def _passes_seeds_on(scheme: Wrapper) -> bool:
    return scheme.reseeds_base and not _ignores_negative_seeds(scheme.base)


def _ignores_negative_seeds(scheme: Scheme) -> bool:
    return scheme.seedable and scheme.with_seed(-1) == scheme.with_seed(-2)
