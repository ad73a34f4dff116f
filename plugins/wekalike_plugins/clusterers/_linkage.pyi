from collections.abc import Callable

from wekalike.plugin import Floats, Ints
from wekalike_plugins.clusterers._points import Points

def merge_all(
    link: str, distances: Callable[[], Floats], points: Points | None, cells: Floats, exact: int
) -> tuple[Ints, Floats]:
    """The two clusters and the link of each merge.

    In the first `exact` merges, ties fall as Java's priority queue has them, and after those to
    the first rows. `distances` makes those of all pairs, by rising rows. Only the links that take
    means of rows need `points`.
    """
