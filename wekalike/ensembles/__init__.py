"""The bases and helpers of meta-classifiers."""
