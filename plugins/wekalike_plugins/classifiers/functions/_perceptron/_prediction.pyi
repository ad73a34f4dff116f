from wekalike.plugin import Floats

def layer_values(inputs: Floats, weights: Floats, biases: Floats, linear: bool) -> Floats:
    """`biases + inputs @ weights`, added in order, through the sigmoid unless `linear`."""
