"""The tables of DecisionTable."""
