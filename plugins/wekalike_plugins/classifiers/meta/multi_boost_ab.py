"""Boosting that starts afresh, from random weights, every few rounds."""

import itertools
from collections.abc import Iterator
from typing import Annotated

import numpy as np

from wekalike.plugin import Dataset, Floats, Header, Model, Option, OptionError, Random
from wekalike.plugin.java import log
from wekalike_plugins.classifiers.meta.ada_boost_m1 import AdaBoostM1, BoostedModel


class MultiBoostedModel(BoostedModel):
    def describe(self, header: Header) -> str:
        return super().describe(header).replace("AdaBoostM1", "MultiBoostAB", 1)


class MultiBoostAB(AdaBoostM1):
    """AdaBoostM1 in several committees, each of which starts from its own random weights.

    The restarts cut the variance, as bagging does, and the boosting between them cuts the bias.

    Learnt figures
    --------------
    `fitted.model.members` are the fitted members, and `fitted.model.votes` their weights.

    References
    ----------
    Geoffrey Webb (2000), MultiBoosting: A Technique for Combining Boosting and Wagging.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.classifiers import MultiBoostAB
    >>> MultiBoostAB().fit(wekalike.load_dataset("iris")).model.votes[:4].round(2).tolist()
    [0.69, 1.1, 1.32, 0.93]
    """

    # With more rounds, the restarts would fall elsewhere.
    rounds_option = None  # type: ignore[assignment]

    committees: Annotated[int, Option("-C", "About how many committees.", min=1)] = 3

    def __post_init__(self) -> None:
        super().__post_init__()
        if 0 < self.iterations < self.committees:
            raise OptionError(
                f"MultiBoostAB cannot make -C {self.committees} committees of "
                f"-I {self.iterations} members. Raise -I or lower -C."
            )

    def train(self, data: Dataset) -> Model:
        model = super().train(data)
        if not isinstance(model, BoostedModel):
            return model
        return MultiBoostedModel(members=model.members, votes=model.votes)

    def restarts(self, rows: int) -> Iterator[Floats | None]:
        random = Random(self.seed)
        while True:
            yield from itertools.repeat(None, self.iterations // self.committees - 1)
            yield -log(np.array([random.next_double() for _ in range(rows)]) * 9999 / 10000)
