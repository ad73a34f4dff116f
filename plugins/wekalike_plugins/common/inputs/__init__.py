"""The numeric inputs that MultilayerPerceptron and the logistic models read."""
