"""The settings of SMOreg's solver."""

from typing import Annotated

from wekalike.plugin import Option, Scheme


class RegSMOImproved(Scheme):
    """The solver of Shevade, Keerthi, Bhattacharyya and Murthy, for SMOreg's `-I`."""

    tolerance: Annotated[float, Option("-T", "How far from optimal a row may stay.", above=0)] = (
        0.001
    )
    sweeps_free_rows: Annotated[
        bool, Option("-V", "Between full passes visit each free row, not only the worst pair.")
    ] = False
    least_step: Annotated[float, Option("-P", "The smallest step worth taking.", min=0)] = 1e-12
    tube: Annotated[float, Option("-L", "Errors up to this cost nothing.", min=0, max=1e150)] = (
        0.001
    )
    unused_seed: Annotated[int, Option("-W", "Accepted for WEKA's scripts; nothing is drawn.")] = 1
