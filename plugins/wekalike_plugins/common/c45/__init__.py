"""The parts of C4.5 (Quinlan, 1993) that J48, PART, LMT and JRip share, in the book's terms.

A *case* is a row of the `TrainingSet`, or the fraction of it that has reached a node, and a node's
cases are a `Subset`. The `GainRatioSplitter` finds its `Test`, and the `Partitioner` divides it,
sharing out cases that miss the attribute. To evaluate an attribute, the splitter takes its
`Frequencies`: the class weights in order of rank, from a histogram or from a presorted list.

Every comparison in C4.5 is tolerant, so the shape of a tree does not depend on the order of sums,
and these kernels use the fastest. What a model prints and predicts does, in the last bit. So once
the shape is settled, the `ContingencyTable` of each remaining node is summed in WEKA's order.

`NodeSplitter` offers one node's split to Python.
"""
