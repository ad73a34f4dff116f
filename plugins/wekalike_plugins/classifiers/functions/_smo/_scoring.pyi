from wekalike.plugin import Floats, Ints, SparseCells
from wekalike_plugins.classifiers.functions.support_vector._kernel import Formula

def outputs(
    cells: SparseCells,
    rows: Ints,
    vectors: SparseCells,
    formula: Formula,
    starts: Ints,
    members: Ints,
    coefficients: Floats,
) -> Floats:
    """For each of the `rows` and each machine, the weighted sum of its vectors' kernel values.

    Machine m has the `members` and `coefficients` from `starts[m]` on.
    """

def couple(first_shares: Floats, labels: Ints, weights: Floats, classes: int) -> Floats:
    """The class probabilities that best explain each pair's probability of its first label.

    Hastie and Tibshirani (1998), Classification by Pairwise Coupling.
    """
