"""The parts of C4.5 (Quinlan, 1993) that J48, PART and LMT share.

A node's rows are a `Group` of a `Sample`. The `Chooser` finds its test, and the `Router` divides
it, sharing out rows that miss the attribute. To rate an attribute, the chooser takes a *sequence*
of class weights in order of rank, which comes from a histogram or from a presorted list.

Every comparison in C4.5 is tolerant, so the shape of a tree does not depend on the order of sums,
and these kernels use the fastest. What a model prints and predicts does, in the last bit. So once
the shape is settled, the `Tabulator` sums the tables of the nodes that remain in WEKA's order.

`single.SplitChooser` offers one node's split to Python.
"""
