"""J48's kernels.

`grow` makes a `Draft`. `prune` or `held_out` cuts it back, and `finish` sums the weights of what
is left, for the `model`.
"""
