"""The decimals option of the schemes whose default is not the usual 2."""

from dataclasses import replace
from typing import Annotated, get_args

from wekalike.plugin.options import DecimalPlaces

# WEKA leaves out a 2 here too, and its option string then reads back as 4.
FourDecimalPlaces = Annotated[int, replace(get_args(DecimalPlaces)[1], hide_default=False)]
