"""A first look at a data set: types, gaps, suggested roles, and each column by class."""
