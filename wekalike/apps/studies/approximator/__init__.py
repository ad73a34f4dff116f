"""Zeng and Martinez's study, in which one network stands in for ten bagged ones."""
