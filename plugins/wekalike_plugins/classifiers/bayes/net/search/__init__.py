"""Searches for the arcs of a Bayesian network."""
