"""Many fits in one call, for folds and ensembles."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from wekalike.data import Dataset
from wekalike.learners.classifier import Classifier, Fitted
from wekalike.parallel import parallel_map
from wekalike.scheme.paths import output_files, without_output_files

Result = TypeVar("Result")

_MOST_JOBS_TOGETHER = 512  # Their rows are all held at once, which leave-one-out would square.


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
    jobs = _one_writer_per_file(jobs)
    numbers = range(len(jobs))
    kinds = {type(job.scheme) for job in jobs}
    if len(kinds) != 1 or not all(job.scheme.trains_together for job in jobs):
        return parallel_map(
            lambda number: use(number, jobs[number].scheme.fit(jobs[number].draw())),
            numbers,
            progress=True,
        )
    results: list[Result] = []
    for start in numbers[::_MOST_JOBS_TOGETHER]:
        fitted = _fit_together(jobs[start : start + _MOST_JOBS_TOGETHER])
        results += parallel_map(lambda pair: use(*pair), enumerate(fitted, start))
    return results


def _fit_together(jobs: Sequence[Job]) -> list[Fitted]:
    admitted = []
    for job in jobs:
        data = job.draw()
        scheme = job.scheme.for_header(data.header)
        admitted.append((scheme, scheme.admit(data)))
    if len({type(scheme) for scheme, _ in admitted}) > 1:  # Only some of the data have roles.
        return parallel_map(lambda pair: pair[0].fit_as_given(pair[1]), admitted)
    models = type(admitted[0][0]).train_many(admitted)
    return [
        Fitted.of(scheme, data, model)
        for (scheme, data), model in zip(admitted, models, strict=True)
    ]


def _one_writer_per_file(jobs: Sequence[Job]) -> Sequence[Job]:
    """Of the jobs that name one output file, such as an ensemble's, only the first writes it."""
    written: set[str] = set()
    result = []
    for scheme, data in jobs:
        files = output_files(scheme)
        result.append(Job(without_output_files(scheme) if files & written else scheme, data))
        written |= files
    return result
