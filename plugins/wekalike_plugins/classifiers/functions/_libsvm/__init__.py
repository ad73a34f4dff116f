"""What LibSVM and LibLINEAR are made of."""
