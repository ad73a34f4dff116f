"""The solver, the machines and the texts of SMO."""
