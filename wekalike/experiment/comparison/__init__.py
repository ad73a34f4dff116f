"""`wekalike compare`: a grid, its folder of results, its table and its report."""
