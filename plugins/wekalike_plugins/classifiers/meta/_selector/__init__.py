"""The parts of EnsembleSelector: meta-attributes, the meta-tree, the race and their report."""
