"""Estimators of the tables of a Bayesian network."""
