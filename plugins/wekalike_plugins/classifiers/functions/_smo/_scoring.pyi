from wekalike.plugin import Floats, Ints

def outputs(values: Floats, starts: Ints, members: Ints, coefficients: Floats) -> Floats:
    """For each row of kernel values and each machine, the weighted sum over its vectors.

    Machine m has the `members` and `coefficients` from `starts[m]` on.
    """

def couple(first_shares: Floats, labels: Ints, weights: Floats, classes: int) -> Floats:
    """The class probabilities that best explain each pair's probability of its first label.

    Hastie and Tibshirani (1998), Classification by Pairwise Coupling.
    """
