"""What can be known to fail before any model is trained."""

from collections.abc import Mapping

from wekalike.errors import WekalikeError, warn
from wekalike.experiment.comparison.plan import CellIndex, Plan
from wekalike.experiment.grid import Cell, failure_text


def find_refusals(plan: Plan, cells: Mapping[Cell, CellIndex]) -> dict[Cell, str]:
    """Check every scheme against every data set, and warn of each pair that cannot be run.

    A group or time column that gives no folds is a mistake in the options, and so raises.
    """
    if plan.design.folding:
        for cell in {cell.data_name: cell for cell in cells}.values():
            try:
                cell.design.splits(cell.data, 1)
            except WekalikeError as error:
                raise type(error)(f"{cell.data_name}: {error}") from None
    refusals = {cell: refusal for cell in cells if (refusal := _refusal(cell))}
    for cell, refusal in refusals.items():
        warn(f"{plan.schemes[cells[cell].scheme].label} is not run on {cell.data_name}: {refusal}")
    return refusals


def _refusal(cell: Cell) -> str | None:
    data = cell.design.folding.features(cell.data)
    try:
        cell.scheme.for_header(data.header).admit(data)
    except Exception as error:  # A plugin may raise anything.
        return failure_text(error)
    return None
