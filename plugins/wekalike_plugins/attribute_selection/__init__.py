"""Evaluators that score attributes or sets of them, and searches that choose by the scores."""
