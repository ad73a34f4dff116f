"""Networks, linear models and support vector machines."""
