from wekalike.plugin import Floats, Ints, SparseCells

def normal_table(values: Floats, means: Floats, deviations: Floats, precision: float) -> Floats:
    """The density of each value under each class's normal distribution."""

def kernel_densities(
    values: Floats,
    centres: Floats,
    weights: Floats,
    total: float,
    deviation: float,
    precision: float,
) -> Floats:
    """The density of each value under one mixture of kernels. Values and centres ascend."""

def multiply_in(products: Floats, table: Floats, entries: Ints, power: float) -> None:
    """Multiply each row by its entry of the table (-1: none), keeping it within range."""

def word_scores(cells: SparseCells, log_shares: Floats) -> Floats:
    """The product of the counts and a table with a row per word."""
