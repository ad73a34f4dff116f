"""Logistic models fitted by LogitBoost, for SimpleLogistic and the nodes of LMT.

A model in training is an array of *lines*, [column, offset or slope, class]. Rounding decides
between columns that tie, so every sum runs in row order, and vector lanes hold different sums.
"""
