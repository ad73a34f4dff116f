"""Kokol and Stiglic's study, which grows the meta-tree of EnsembleSelector."""
