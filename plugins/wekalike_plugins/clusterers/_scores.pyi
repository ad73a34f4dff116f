from wekalike.plugin import Floats, Ints

def score(
    columns: Floats,
    starts: Ints,
    means: Floats,
    spreads: Floats,
    log_deviations: Floats,
    log_shares: Floats,
    log_priors: Floats,
) -> tuple[Floats, Floats]:
    """The rows' memberships and log densities. A spread is twice a variance."""

def add_terms(terms: Floats, memberships: Floats, sums: Floats) -> None:
    """Add each row's terms, times its membership, to each cluster's row of `sums`."""

def add_labels(slots: Ints, weights: Floats, memberships: Floats, counts: Floats) -> None:
    """Add each row's weight, times its memberships, to the rows of `counts` that it names."""
