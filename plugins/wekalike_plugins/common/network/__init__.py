"""Networks with one hidden layer in float32, for Approximator and TwoPhaseNetwork."""
