"""PART's kernels: `partial_tree` finds the path of one rule, and `covering` takes its rows away."""
