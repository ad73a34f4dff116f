"""Folds, samples, and the statistics of predictions."""
