"""WEKA's command line and learners in Python."""

__version__ = "0.1.0"
