"""Trains many networks, in groups that share vectors, on all threads."""

import dataclasses
import threading
from collections.abc import Callable, Mapping, Sequence

from wekalike.plugin import Dataset, parallel_map, report_progress
from wekalike.plugin.ensembles import thread_count
from wekalike_plugins.classifiers.functions._perceptron._training import (
    RowWindow,
    Trainer,
    lane_count,
)
from wekalike_plugins.classifiers.functions._perceptron.job import TrainingJob
from wekalike_plugins.classifiers.functions._perceptron.layout import Layout
from wekalike_plugins.classifiers.functions._perceptron.model import PerceptronModel
from wekalike_plugins.classifiers.functions._perceptron.planning import (
    Group,
    NetworkShape,
    plan_groups,
)
from wekalike_plugins.common.aligned import aligned_zeros

# A group's rows are encoded once if they fit in this, else in every epoch, a window at a time.
RESIDENT_BYTES = 32 * 2**20
WINDOW_BYTES = 2**19


def train_networks(
    shapes: Mapping[int, NetworkShape], prepare: Callable[[int], TrainingJob]
) -> dict[int, PerceptronModel | None]:
    """Return each numbered network, or None if it diverged. A job exists only while in use."""
    abandoned = threading.Event()

    def report(fraction: float) -> None:
        # Ctrl-C reaches the main thread only, and the others should not work on.
        if abandoned.is_set():
            raise InterruptedError
        report_progress(fraction)

    def train(group: Group) -> list[PerceptronModel | None]:
        return _train_group(group.layout, [prepare(number) for number in group.members], report)

    groups = plan_groups(shapes, lane_count(), thread_count())
    try:
        results = parallel_map(train, groups, progress=True)
    finally:
        abandoned.set()
    return {
        number: model
        for group, models in zip(groups, results, strict=True)
        for number, model in zip(group.members, models, strict=True)
    }


def _train_group(
    layout: Layout, jobs: Sequence[TrainingJob], report: Callable[[float], None]
) -> list[PerceptronModel | None]:
    starts = [job.start for job in jobs]
    links, places = layout.allocate()
    for network, start in enumerate(starts):
        layout.write(places, network, start.layers)
    trainer = Trainer(
        links,
        places,
        jobs,
        units_in_lanes=layout.units_in_lanes,
        numeric_class=not jobs[0].training.header.class_attribute.is_nominal,
    )
    stayed_finite = trainer.run(
        _row_window(layout, starts, [job.training for job in jobs]),
        _row_window(layout, starts, [job.held_out for job in jobs]),
        report,
    )
    return [
        dataclasses.replace(start, layers=layout.read(places, network))
        if stayed_finite[network]
        else None
        for network, start in enumerate(starts)
    ]


def _row_window(
    layout: Layout, models: Sequence[PerceptronModel], sets: Sequence[Dataset]
) -> RowWindow:
    counts = [len(data) for data in sets]
    targets = [data.targets for data in sets]
    inputs = layout.sizes[0]
    row_bytes = 8 * (inputs + 2) * layout.capacity
    resident = max(counts) * row_bytes <= RESIDENT_BYTES
    height = max(counts) if resident else WINDOW_BYTES // row_bytes + 1
    window = aligned_zeros((height, inputs + 2, layout.capacity))

    def fill(start: int, stop: int) -> None:
        for network, (model, data) in enumerate(zip(models, sets, strict=True)):
            batch = data.take(slice(start, stop))
            cells = window[: len(batch), :, network]
            model.encoding.write(batch, cells[:, :inputs])
            cells[:, inputs] = targets[network][start:stop]
            cells[:, inputs + 1] = batch.weights

    return RowWindow(counts, window, fill)
