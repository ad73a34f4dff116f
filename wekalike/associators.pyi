# Written by `python -m tools.write_stubs`.
# ruff: noqa
# fmt: off

from wekalike_plugins.associations.apriori import Apriori
from wekalike_plugins.associations.fp_growth import FPGrowth

__all__ = [
    "Apriori",
    "FPGrowth",
]
