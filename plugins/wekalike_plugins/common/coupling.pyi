from wekalike.plugin import Floats, Ints

def couple(first_shares: Floats, labels: Ints, weights: Floats, classes: int) -> Floats:
    """The class probabilities that best explain each pair's probability of its first label.

    Hastie and Tibshirani (1998), Classification by Pairwise Coupling.
    """
