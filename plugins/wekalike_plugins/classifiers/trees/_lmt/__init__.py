"""The parts of LMT: growing a tree of logistic models, pruning it, and the result."""
