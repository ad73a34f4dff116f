"""Gradient boosting: binned attributes, trees grown from histograms, and their model."""
