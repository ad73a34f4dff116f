from wekalike.plugin import Floats, Ints
from wekalike_plugins.clusterers._points import Points

def merge_by_heap(
    link: str, between: Floats, points: Points | None, cells: Floats
) -> tuple[Ints, Floats]:
    """The two clusters and the link of each merge. Ties fall as Java's priority queue has them.

    `between` holds the distances of all pairs, by rising rows, and is overwritten. Only the links
    that take means of rows need `points`.
    """

def merge_by_neighbours(
    link: str, between: Floats, points: Points | None, cells: Floats, untied: int
) -> tuple[Ints, Floats] | None:
    """The same, but faster. It is None if any of the first `untied` merges may have a rival."""
