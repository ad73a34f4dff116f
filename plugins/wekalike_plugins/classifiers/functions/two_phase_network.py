"""The network of Zeng and Martinez's study, which chooses its own size and training time."""

from dataclasses import replace
from typing import Annotated

import numpy as np

from wekalike.plugin import Classifier, Dataset, Handles, Option, Random, Seed
from wekalike_plugins.common.empty_classes import empty_classes
from wekalike_plugins.common.network.encoding import unit_scaling, usable_rows
from wekalike_plugins.common.network.model import ShallowNetwork
from wekalike_plugins.common.network.tables import indicators
from wekalike_plugins.common.network.two_phase import TrainingSet, TwoPhases


class TwoPhaseNetwork(Classifier):
    """A network with one hidden layer that chooses its own size and number of epochs.

    It first fits two thirds of the rows with 5, 10, 15... logistic units, each time until the
    error on the other third stops falling. The best size is then trained on all rows, for as many
    epochs as served it best. WEKA has no such scheme.

    Learnt figures
    --------------
    `fitted.measures()` has `NumHiddenUnits`, the size that it chose. `fitted.model.hidden_weights`
    and `fitted.model.output_weights` have a row per input and a last row of biases.

    References
    ----------
    Xinchuan Zeng and Tony R. Martinez, Using a Neural Network to Approximate an Ensemble of
    Classifiers, 2000.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.classifiers import TwoPhaseNetwork
    >>> TwoPhaseNetwork().fit(wekalike.load_dataset("iris")).measures()
    {'NumHiddenUnits': 5}
    """

    handles = Handles.TABULAR | Handles.ANY_CLASS | Handles.ONE_LABEL_CLASS | Handles.WEIGHTS

    learning_rate: Annotated[float, Option("-L", "Learning rate.", above=0, max=1)] = 0.2
    momentum: Annotated[float, Option("-M", "Momentum.", min=0, below=1)] = 0.5
    max_epochs: Annotated[int, Option("-N", "The most epochs for any one size.", min=1)] = 1000
    hidden_units: Annotated[int, Option("-H", "Hidden units; 0 searches.", min=0)] = 0
    votes: Annotated[
        bool,
        Option("-V", "Give the winning class all the probability, so that ensembles count votes."),
    ] = False
    seed: Seed = 1

    def train(self, data: Dataset) -> ShallowNetwork:
        data = usable_rows(data)
        header = data.header
        is_nominal = header.class_attribute.is_nominal
        scaling = unit_scaling(data)
        training = TrainingSet(
            header=header,
            scaling=scaling,
            inputs=scaling.encode(data),
            targets=indicators(data.y, header.outputs) if is_nominal else data.targets[:, None],
            weights=data.weights,
            strata=data.y if is_nominal else np.zeros(len(data)),
        )
        phases = TwoPhases(
            rate=self.learning_rate,
            momentum=self.momentum,
            max_epochs=self.max_epochs,
            hidden_units=self.hidden_units,
            counts_mistakes=is_nominal,
        )
        phases.require_room(header)
        network = phases.train(training, Random(self.seed)).without(empty_classes(data))
        return replace(network, votes=self.votes)
