"""WEKA's command lines for classifiers and filters."""
