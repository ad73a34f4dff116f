"""The parts of HoeffdingTree."""
