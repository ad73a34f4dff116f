"""What BayesNet and its parts share."""
