"""The decimals option of the schemes whose default is not the usual 2."""

from dataclasses import replace
from typing import Annotated, get_args

from wekalike.plugin import DecimalPlaces

_USUAL_OPTION = get_args(DecimalPlaces)[1]

# WEKA hides the option at the usual default, not at the scheme's own.
FourDecimalPlaces = Annotated[
    int,
    replace(_USUAL_OPTION, hide_default=False, shown=lambda scheme: scheme.decimal_places != 2),
]
