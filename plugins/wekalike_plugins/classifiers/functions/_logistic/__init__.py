"""The objective and the optimiser of Logistic."""
