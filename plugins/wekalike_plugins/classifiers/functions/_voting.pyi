from wekalike.plugin import Floats, Ints

def leads(values: Floats, signs: Floats, votes: Ints) -> Floats:
    """For each row of kernel values with the mistakes, the second class's lead in votes."""
