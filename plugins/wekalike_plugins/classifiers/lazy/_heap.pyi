from wekalike.plugin import Floats, Ints

def heap_order(keys: Floats, count: int) -> Ints:
    """The places of the `count` least keys, rising, and then of any that tie with the last."""
