from collections.abc import Callable, Sequence

from wekalike.plugin import Floats, Random
from wekalike_plugins.classifiers.functions._perceptron.job import TrainingJob
from wekalike_plugins.classifiers.functions._perceptron.layout import LaneLayer

def lane_count() -> int:
    """How many doubles a vector holds, at the level in force."""

def initial_weights(random: Random, count: int) -> Floats: ...

class RowWindow:
    """Each network's rows, `counts` of them, seen through a window of [row, cell, network].

    `fill(start, stop)` puts those rows at the top of the window. If all fit, it is called once.
    """

    def __init__(
        self, counts: Sequence[int], window: Floats, fill: Callable[[int, int], None]
    ) -> None: ...

class Trainer:
    """Trains one network per job. `links` has a column for each; `layers` are views of it."""

    def __init__(
        self,
        links: Floats,
        layers: Sequence[LaneLayer],
        jobs: Sequence[TrainingJob],
        *,
        units_in_lanes: bool,
        numeric_class: bool,
    ) -> None: ...
    def run(
        self, training: RowWindow, held_out: RowWindow, report: Callable[[float], None]
    ) -> list[bool]:
        """Leave the learnt weights in `links`, and say of each network whether it stayed finite.

        `report` gets the progress many times a second, and may raise to end the run.
        """
