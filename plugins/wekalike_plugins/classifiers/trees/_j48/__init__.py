"""J48's kernels. A `Draft` is grown, then pruned, and `finish` sums the weights of what is left."""
