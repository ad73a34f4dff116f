from wekalike.plugin import Array, Floats, Ints, Random
from wekalike_plugins.common.network.encoding import Inputs

class Predictor:
    """Each layer's weights have a row per input and a last row of biases. Nothing is checked."""

    def __init__(self, hidden_weights: Array, output_weights: Array, rectified: bool) -> None: ...
    def weights(self) -> tuple[Array, Array]:
        """The present weights of the hidden layer and of the output layer."""
    def sums(self, inputs: Inputs) -> Floats:
        """The output units' sums, a row for each row."""

class AdamTrainer(Predictor):
    """ReLU units, on cross-entropy after a softmax, or else on squared error.

    For the inputs that are knots, it starts from the weights of the ramps that end there, and
    `weights` gives the knots' values.
    """

    def __init__(
        self,
        hidden_weights: Array,
        output_weights: Array,
        inputs: Inputs,
        targets: Array,
        softmax: bool,
        ramp_means: Floats,
    ) -> None: ...
    def train(self, order: Ints, first_rate: float, last_rate: float) -> None:
        """Take a step for every 64 of these rows, as the rate moves in a straight line."""

class MomentumTrainer(Predictor):
    """Logistic units, on squared error, row by row. The inputs must have no knots."""

    def __init__(
        self,
        hidden_weights: Array,
        output_weights: Array,
        inputs: Inputs,
        targets: Array,
        row_weights: Floats,
        rate: float,
        momentum: float,
    ) -> None: ...
    def train(self, order: Ints, epochs: int, random: Random) -> None:
        """Pass over these rows, shuffling `order` in place before each epoch."""
    def errors(self, chosen: Ints) -> tuple[float, float]:
        """The weight of the misclassified rows among these, and their weighted squared error."""
