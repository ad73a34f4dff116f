"""WEKA's commands of `weka.experiment`, which the registry finds by file name."""
