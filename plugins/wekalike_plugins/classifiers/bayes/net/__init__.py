"""The parts of BayesNet."""
