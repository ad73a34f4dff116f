"""The equations and the statistics of LinearRegression."""
