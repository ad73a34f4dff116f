"""The network behind MultilayerPerceptron: its model, and training in vector lanes."""
