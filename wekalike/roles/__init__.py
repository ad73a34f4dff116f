"""What each column of a raw table is for, and the features that any learner can take from it."""
