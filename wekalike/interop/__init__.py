"""Data sets to and from pandas, NumPy, SciPy and liac-arff, and the bundled ones by name."""
