"""J48's kernels.

`grow` makes a `WorkingTree`. Error-based pruning (`prune`) or `reduced_error` pruning cuts it back,
and `finish` sums the weights of what is left, for the `model`.
"""
