from wekalike.plugin import Floats, Ints

def outputs(values: Floats, starts: Ints, members: Ints, coefficients: Floats) -> Floats:
    """For each row of kernel values and each machine, the weighted sum over its vectors.

    Machine m has the `members` and `coefficients` from `starts[m]` on.
    """
