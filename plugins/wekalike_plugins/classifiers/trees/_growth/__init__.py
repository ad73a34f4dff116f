"""How REPTree and RandomTree grow, and the split search that DecisionStump shares with them.

These learners compare gains exactly, so rounding decides between splits that are mathematically
tied. WEKA's formulas are therefore kept operation by operation, and cheaper scores only ever rule
out cuts that are clearly worse than the best.

`grower` builds a tree depth first, and leaves the rows to a `Splitter`, of which there are two
sorts. With a nominal class, whole weights and no missing values every sum is exact, so `counting`
takes rows in any order and works on histograms. Otherwise `ordered` keeps the rows in the order
that WEKA's unstable sort gives them, and `criterion` and `cuts` add them up in that order. Both
grow the same tree where both apply. `held_out` then prunes or refits it. docs/fast-trees.md lists
the shortcuts, and why each is exact.
"""
