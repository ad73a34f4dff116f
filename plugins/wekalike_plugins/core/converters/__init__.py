"""Commands that turn one format of data file into another."""
