"""The clusterers of `weka.clusterers`."""
