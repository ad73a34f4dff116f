"""Many fits in one call, for folds and ensembles."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from wekalike.data import Dataset
from wekalike.parallel import parallel_map
from wekalike.scheme.classifier import Classifier, Fitted

Result = TypeVar("Result")


class Job(NamedTuple):
    """One fit. Given a function for its data, a bag or fold exists only while it is in use."""

    scheme: Classifier
    data: Dataset | Callable[[], Dataset]

    def draw(self) -> Dataset:
        return self.data if isinstance(self.data, Dataset) else self.data()


def fit_many(jobs: Sequence[Job]) -> list[Fitted]:
    """Fit each job, on all threads. Draw every seed before calling this."""
    return fit_and_use(jobs, lambda _, fitted: fitted)


def fit_and_use(jobs: Sequence[Job], use: Callable[[int, Fitted], Result]) -> list[Result]:
    """Return `use(number, fitted)` for each job, keeping no model longer than that takes."""
    numbers = range(len(jobs))
    kinds = {type(job.scheme) for job in jobs}
    if len(kinds) != 1 or not all(job.scheme.trains_together for job in jobs):
        return parallel_map(
            lambda number: use(number, jobs[number].scheme.fit(jobs[number].draw())),
            numbers,
            progress=True,
        )
    admitted = [(job.scheme, job.scheme.admit(job.draw())) for job in jobs]
    fitted = [
        Fitted(scheme=scheme, header=data.header, model=model)
        for (scheme, data), model in zip(admitted, kinds.pop().train_many(admitted), strict=True)
    ]
    return parallel_map(lambda number: use(number, fitted[number]), numbers)
